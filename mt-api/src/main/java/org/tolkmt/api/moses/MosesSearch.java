package org.tolkmt.api.moses;

import java.util.SequencedMap;

/// A search that Moses also implements, so that its settings can be exported.
public interface MosesSearch {
  /// Returns the values of the search's `moses.ini` sections by section name, in file order.
  SequencedMap<String, String> exportSettings();
}
