/// IBM Models 1 and 2, and the diagonal reparameterization of fast_align.
@NullMarked
package org.tolkmt.align.model2;

import org.jspecify.annotations.NullMarked;
