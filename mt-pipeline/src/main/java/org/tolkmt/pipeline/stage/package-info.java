/// The stage cache: content-addressed stage directories and their fingerprints.
@NullMarked
package org.tolkmt.pipeline.stage;

import org.jspecify.annotations.NullMarked;
