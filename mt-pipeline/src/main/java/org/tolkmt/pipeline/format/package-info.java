/// Output formats of translations.
@NullMarked
package org.tolkmt.pipeline.format;

import org.jspecify.annotations.NullMarked;
