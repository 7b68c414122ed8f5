/// Parallel work that runs unchanged on local threads or on a cluster. A stage expresses it as
/// kernels over [org.tolkmt.api.work.Parts], which it gets from `Workers` in `mt-core`.
@NullMarked
package org.tolkmt.api.work;

import org.jspecify.annotations.NullMarked;
