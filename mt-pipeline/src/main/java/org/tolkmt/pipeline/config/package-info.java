/// Training options, presets and their resolution to components.
@NullMarked
package org.tolkmt.pipeline.config;

import org.jspecify.annotations.NullMarked;
