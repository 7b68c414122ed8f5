/// Commands that score translations and run experiments.
@NullMarked
package org.tolkmt.cli.eval;

import org.jspecify.annotations.NullMarked;
