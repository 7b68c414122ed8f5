/// Infrastructure that every stage uses: the plugin registry and parallel loops.
@NullMarked
package org.tolkmt.core;

import org.jspecify.annotations.NullMarked;
