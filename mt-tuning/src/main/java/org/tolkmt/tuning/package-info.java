/** Tuners, which choose feature weights from a pool of candidate translations. */
@NullMarked
package org.tolkmt.tuning;

import org.jspecify.annotations.NullMarked;
