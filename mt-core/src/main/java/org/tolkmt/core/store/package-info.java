/// Memory-mapped binary files, and the spill files and shuffles that are used to write them.
@NullMarked
package org.tolkmt.core.store;

import org.jspecify.annotations.NullMarked;
