/** Translation metrics. */
@NullMarked
package org.tolkmt.eval;

import org.jspecify.annotations.NullMarked;
