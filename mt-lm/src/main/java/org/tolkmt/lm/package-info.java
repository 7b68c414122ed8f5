/// Back-off n-gram language models: training, interpolation, ARPA and binary formats, and queries.
@NullMarked
package org.tolkmt.lm;

import org.jspecify.annotations.NullMarked;
