/// Translation options: collection, feature evaluation and table-limit pruning.
@NullMarked
package org.tolkmt.decoder.options;

import org.jspecify.annotations.NullMarked;
