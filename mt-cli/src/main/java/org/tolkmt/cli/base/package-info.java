/// The options, standard streams and progress output that all commands share.
@NullMarked
package org.tolkmt.cli.base;

import org.jspecify.annotations.NullMarked;
