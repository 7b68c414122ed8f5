/// IBM Models 3, 4 and 5, trained by hill climbing.
@NullMarked
package org.tolkmt.align.fertility;

import org.jspecify.annotations.NullMarked;
