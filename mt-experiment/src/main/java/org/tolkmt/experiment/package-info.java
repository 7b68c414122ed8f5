/** Grids of systems that share their stages, and the report that compares them. */
@NullMarked
package org.tolkmt.experiment;

import org.jspecify.annotations.NullMarked;
