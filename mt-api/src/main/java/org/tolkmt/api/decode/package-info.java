/// Engines, the log-linear model and its features.
///
/// A translation's score is the weighted sum of its feature values. To add a feature, write a
/// [org.tolkmt.api.decode.FeatureProvider] that loads the simplest type of
/// [org.tolkmt.api.decode.Feature] that can express it: the search calls simpler types less often.
@NullMarked
package org.tolkmt.api.decode;

import org.jspecify.annotations.NullMarked;
