/// Lexicalized reordering: monotone, swap and discontinuous orientation.
@NullMarked
package org.tolkmt.phrase.reordering;

import org.jspecify.annotations.NullMarked;
