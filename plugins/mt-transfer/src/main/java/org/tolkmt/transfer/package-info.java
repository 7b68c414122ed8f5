/// Rule-based translation at the three levels of the Vauquois triangle. `docs/rules.md` specifies
/// the rule language.
@NullMarked
package org.tolkmt.transfer;

import org.jspecify.annotations.NullMarked;
