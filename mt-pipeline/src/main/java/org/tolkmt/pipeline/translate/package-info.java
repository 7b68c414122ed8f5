/// The path of a line from raw text through the decoder and back.
@NullMarked
package org.tolkmt.pipeline.translate;

import org.jspecify.annotations.NullMarked;
