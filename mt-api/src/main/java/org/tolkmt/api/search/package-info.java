/// Engine-neutral decoding: inputs, searches and hypotheses.
@NullMarked
package org.tolkmt.api.search;

import org.jspecify.annotations.NullMarked;
