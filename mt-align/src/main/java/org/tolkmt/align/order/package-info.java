/// A pairwise reordering model of source words, trained on word alignments.
@NullMarked
package org.tolkmt.align.order;

import org.jspecify.annotations.NullMarked;
