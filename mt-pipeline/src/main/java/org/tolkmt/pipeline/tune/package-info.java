/// The tuning loop, which alternates decoding with weight optimization.
@NullMarked
package org.tolkmt.pipeline.tune;

import org.jspecify.annotations.NullMarked;
