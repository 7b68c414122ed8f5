/** The entry point for {@code spark-submit}. */
@NullMarked
package org.tolkmt.submit;

import org.jspecify.annotations.NullMarked;
