/// Input and output of word alignment: sentence pairs and saved aligners.
@NullMarked
package org.tolkmt.align.io;

import org.jspecify.annotations.NullMarked;
