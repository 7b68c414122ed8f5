/// Text file I/O, with support for compression, character encodings and line-ending styles.
@NullMarked
package org.tolkmt.core.io;

import org.jspecify.annotations.NullMarked;
