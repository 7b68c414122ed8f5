/// A [org.tolkmt.api.work.Cluster] on Apache Spark. It contains no translation logic, and only runs
/// the kernels that the training stages supply.
@NullMarked
package org.tolkmt.spark;

import org.jspecify.annotations.NullMarked;
