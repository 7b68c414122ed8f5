/// Phrase extraction, lexical weighting and phrase scoring, and the memory-mapped phrase table.
@NullMarked
package org.tolkmt.phrase.table;

import org.jspecify.annotations.NullMarked;
