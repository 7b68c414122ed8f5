/// Services for components that Moses also implements, used by import and export.
@NullMarked
package org.tolkmt.api.moses;

import org.jspecify.annotations.NullMarked;
