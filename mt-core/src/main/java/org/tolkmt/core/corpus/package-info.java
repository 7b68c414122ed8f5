/** Vocabularies, corpora and alignments as flat arrays, in memory and in files. */
@NullMarked
package org.tolkmt.core.corpus;

import org.jspecify.annotations.NullMarked;
