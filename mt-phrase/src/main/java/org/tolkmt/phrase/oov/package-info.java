/// Translation and transliteration of out-of-vocabulary (OOV) words.
@NullMarked
package org.tolkmt.phrase.oov;

import org.jspecify.annotations.NullMarked;
