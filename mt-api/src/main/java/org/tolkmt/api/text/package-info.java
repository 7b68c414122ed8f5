/// Text processing: file formats, tokenization, cleaning, vocabularies and corpora of word ids.
@NullMarked
package org.tolkmt.api.text;

import org.jspecify.annotations.NullMarked;
