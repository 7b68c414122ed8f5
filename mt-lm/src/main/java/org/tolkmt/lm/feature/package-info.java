/// The decoder's n-gram features: word, class-based and operation sequence models.
@NullMarked
package org.tolkmt.lm.feature;

import org.jspecify.annotations.NullMarked;
