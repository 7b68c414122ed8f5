/// Commands that train, tune, convert and run a translation model.
@NullMarked
package org.tolkmt.cli.model;

import org.jspecify.annotations.NullMarked;
