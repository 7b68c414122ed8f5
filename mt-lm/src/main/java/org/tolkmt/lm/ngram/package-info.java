/// N-grams in sorted, disk-backed blocks, from which every model format is written.
@NullMarked
package org.tolkmt.lm.ngram;

import org.jspecify.annotations.NullMarked;
