/// A disk-backed shuffle that groups records by hash key.
@NullMarked
package org.tolkmt.phrase.shuffle;

import org.jspecify.annotations.NullMarked;
