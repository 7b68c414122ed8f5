/// Example-based translation (Nagao 1984): fuzzy matching against the training pairs, and repair.
@NullMarked
package org.tolkmt.memory;

import org.jspecify.annotations.NullMarked;
