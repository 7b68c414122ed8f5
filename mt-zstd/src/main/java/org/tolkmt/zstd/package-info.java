/// Zstandard streams without native code or `sun.misc.Unsafe`.
@NullMarked
package org.tolkmt.zstd;

import org.jspecify.annotations.NullMarked;
