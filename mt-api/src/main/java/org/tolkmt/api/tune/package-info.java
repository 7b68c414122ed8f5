/// Evaluation metrics, and the tuning of log-linear weights on n-best lists.
@NullMarked
package org.tolkmt.api.tune;

import org.jspecify.annotations.NullMarked;
