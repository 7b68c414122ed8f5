/// N-gram counting, smoothing and pruning.
@NullMarked
package org.tolkmt.lm.estimation;

import org.jspecify.annotations.NullMarked;
