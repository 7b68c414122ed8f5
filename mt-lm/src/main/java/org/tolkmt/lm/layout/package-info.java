/// Packed layouts of the binary model formats.
@NullMarked
package org.tolkmt.lm.layout;

import org.jspecify.annotations.NullMarked;
