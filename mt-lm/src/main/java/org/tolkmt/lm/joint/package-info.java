/// The neural network joint model (NNJM), a source-conditioned language model used in decoding.
@NullMarked
package org.tolkmt.lm.joint;

import org.jspecify.annotations.NullMarked;
