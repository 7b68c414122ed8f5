/// Data structures of expectation-maximization that all alignment models share.
@NullMarked
package org.tolkmt.align.em;

import org.jspecify.annotations.NullMarked;
