package org.tolkmt.transfer;

import java.util.List;

/// The level of the Vauquois triangle at which translation takes place.
enum Level {
  /// Word-for-word translation.
  DIRECT,
  /// Syntactic transfer.
  TRANSFER,
  /// Translation through semantic frames, which have no word order and no function words.
  INTERLINGUA;

  /// Returns the values of the setting `level`, the default first.
  static List<Level> getChoices() {
    return List.of(TRANSFER, DIRECT, INTERLINGUA);
  }
}
