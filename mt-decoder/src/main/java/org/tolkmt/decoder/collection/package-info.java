/// Allocation-free primitive collections for the search.
@NullMarked
package org.tolkmt.decoder.collection;

import org.jspecify.annotations.NullMarked;
