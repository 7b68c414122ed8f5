/// Smoothing methods. Chen and Goodman (1998) describe all except Stupid Backoff.
@NullMarked
package org.tolkmt.lm.smoothing;

import org.jspecify.annotations.NullMarked;
