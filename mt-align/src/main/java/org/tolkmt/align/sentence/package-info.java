/// Sentence alignment of parallel documents.
@NullMarked
package org.tolkmt.align.sentence;

import org.jspecify.annotations.NullMarked;
