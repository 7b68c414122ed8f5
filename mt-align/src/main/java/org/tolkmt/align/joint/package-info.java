/// Two HMMs, one per direction, trained by agreement.
@NullMarked
package org.tolkmt.align.joint;

import org.jspecify.annotations.NullMarked;
