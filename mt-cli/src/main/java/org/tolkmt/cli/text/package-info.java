/// The `tolk text` commands, for preprocessing.
@NullMarked
package org.tolkmt.cli.text;

import org.jspecify.annotations.NullMarked;
