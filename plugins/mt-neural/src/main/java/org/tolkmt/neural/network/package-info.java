/// Encoder-decoder networks and their layers, on libtorch.
@NullMarked
package org.tolkmt.neural.network;

import org.jspecify.annotations.NullMarked;
