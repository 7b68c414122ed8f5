/// The manifest `model.toml`, and the loaded components that it names.
@NullMarked
package org.tolkmt.pipeline.model;

import org.jspecify.annotations.NullMarked;
