package org.tolkmt.eval;

import java.util.List;
import java.util.Locale;
import org.tolkmt.api.Setting;

/// A metric's `case` setting, with the values of sacreBLEU's signatures.
record CaseSetting(Setting<String> setting) {
  static final List<String> MIXED_FIRST = List.of("mixed", "lc");
  static final List<String> LOWER_FIRST = List.of("lc", "mixed");
  static final String HELP = "lc ignores case";

  String apply(String text) {
    return setting.get().equals("lc") ? text.toLowerCase(Locale.ROOT) : text;
  }

  /// Returns the prefix of a signature: the reference count and the case.
  String formatSignature(int referenceCount) {
    return "nrefs:" + referenceCount + "|case:" + setting.get();
  }
}
