/// Online adaptation from corrected sentence pairs.
@NullMarked
package org.tolkmt.pipeline.corrections;

import org.jspecify.annotations.NullMarked;
