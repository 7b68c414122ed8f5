/// The ARPA text format.
@NullMarked
package org.tolkmt.lm.arpa;

import org.jspecify.annotations.NullMarked;
