/// The HMM alignment model and its forward-backward algorithm.
@NullMarked
package org.tolkmt.align.hmm;

import org.jspecify.annotations.NullMarked;
