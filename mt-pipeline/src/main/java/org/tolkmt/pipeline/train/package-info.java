/// The training graph: the stages from raw text to a model.
@NullMarked
package org.tolkmt.pipeline.train;

import org.jspecify.annotations.NullMarked;
