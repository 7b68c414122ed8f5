/// The candidate pool that tuners optimize over.
@NullMarked
package org.tolkmt.core.tune;

import org.jspecify.annotations.NullMarked;
