/// Word alignment of parallel corpora, and its symmetrization.
@NullMarked
package org.tolkmt.api.align;

import org.jspecify.annotations.NullMarked;
