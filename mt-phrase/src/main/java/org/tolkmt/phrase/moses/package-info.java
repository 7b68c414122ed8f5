/// Import and export of Moses' text tables.
@NullMarked
package org.tolkmt.phrase.moses;

import org.jspecify.annotations.NullMarked;
