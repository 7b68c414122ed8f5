/// Language models, which give the probability of a word given its history, and their smoothing.
@NullMarked
package org.tolkmt.api.lm;

import org.jspecify.annotations.NullMarked;
