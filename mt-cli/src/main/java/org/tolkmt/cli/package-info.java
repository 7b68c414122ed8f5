/** The {@code tolk} command: a thin layer that reads arguments and prints results. */
@NullMarked
package org.tolkmt.cli;

import org.jspecify.annotations.NullMarked;
