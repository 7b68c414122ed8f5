/// The library's entry point, [org.tolkmt.pipeline.TranslationSystem], and its training and tuning
/// builders. This module accesses components only through service interfaces.
@NullMarked
package org.tolkmt.pipeline;

import org.jspecify.annotations.NullMarked;
