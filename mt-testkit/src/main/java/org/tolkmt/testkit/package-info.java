/// Contract tests for each service, and test corpora. This module depends on no stage's module.
@NullMarked
package org.tolkmt.testkit;

import org.jspecify.annotations.NullMarked;
