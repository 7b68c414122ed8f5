package org.tolkmt.api.decode;

import java.util.function.Consumer;
import org.tolkmt.api.text.Phrase;

/// A source of translation options, such as a phrase table. The decoder queries every [Feature]
/// that implements this interface.
public interface OptionSource {
  /// Returns the maximum token count of a source phrase.
  int maxSourceLength();

  /// Passes every translation of `source` to `out`, in a deterministic order. Thread-safe.
  void translate(Phrase source, Consumer<PhrasePair> out);

  /// Returns whether the translations may change between sentences, which disables their caching.
  default boolean isMutable() {
    return false;
  }

  /// Returns the training count of `pair`, which this source proposed, or 0 if it is not stored.
  default float getCount(PhrasePair pair) {
    return 0;
  }

  /// Returns a new source without translations, to serve as the [PhrasePair#origin] of pairs that
  /// are created elsewhere.
  static OptionSource none() {
    return new OptionSource() {
      @Override
      public int maxSourceLength() {
        return 0;
      }

      @Override
      public void translate(Phrase source, Consumer<PhrasePair> out) {}
    };
  }
}
