/// Phrase extraction, and the estimation of phrase translation probabilities.
@NullMarked
package org.tolkmt.api.phrase;

import org.jspecify.annotations.NullMarked;
