/// Tokenizers, truecasing, subword segmentation, corpus formats and corpus cleaning.
@NullMarked
package org.tolkmt.text;

import org.jspecify.annotations.NullMarked;
