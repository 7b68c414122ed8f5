/// JMH microbenchmarks, and end-to-end comparisons with other tools. See `docs/benchmarks.md`.
@NullMarked
package org.tolkmt.benchmarks;

import org.jspecify.annotations.NullMarked;
