/// Phrase extraction and scoring, the phrase table, and lexicalized reordering.
@NullMarked
package org.tolkmt.phrase;

import org.jspecify.annotations.NullMarked;
