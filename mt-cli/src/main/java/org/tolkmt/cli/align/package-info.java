/// Commands for sentence alignment, word alignment and phrase extraction.
@NullMarked
package org.tolkmt.cli.align;

import org.jspecify.annotations.NullMarked;
