/// The `tolk lm` commands, for n-gram language models.
@NullMarked
package org.tolkmt.cli.lm;

import org.jspecify.annotations.NullMarked;
