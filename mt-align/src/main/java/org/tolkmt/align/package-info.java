/// Word aligners and symmetrisers.
///
/// In the notation of Brown et al. (1993), a source sentence e of n words generates a target
/// sentence f of m words; i is a source position and j a target position. IBM Models 1 and 2 and
/// the diagonal model are `Model2` with three different priors. `HiddenMarkovModel` is initialized
/// from Model 1. Models 3, 4 and 5 are `FertilityModel` with three different distortion models,
/// initialized from the HMM.
@NullMarked
package org.tolkmt.align;

import org.jspecify.annotations.NullMarked;
