/// Import and export of `moses.ini` models.
@NullMarked
package org.tolkmt.pipeline.moses;

import org.jspecify.annotations.NullMarked;
