/// Example Tolk components: an aligner, an engine, a smoothing method, a feature, a tuner and a
/// metric.
@NullMarked
package org.example.tolk;

import org.jspecify.annotations.NullMarked;
