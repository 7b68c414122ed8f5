/// Neural engines: three network architectures that share one trainer and one search.
@NullMarked
package org.tolkmt.neural;

import org.jspecify.annotations.NullMarked;
