package org.tolkmt.eval;

import java.util.List;
import org.tolkmt.api.Setting;
import org.tolkmt.api.UsageException;

/// A metric's `tokenize` setting. Its default, `auto`, depends on the target language and text.
///
/// @param spacedDefault the tokenizer that `auto` selects for text with spaces between words
record TokenizerSetting(Setting<String> setting, String spacedDefault) {
  static final String KEY = "tokenize";
  static final String AUTO = "auto";
  static final String CHARACTERS = "char";
  static final String HELP = "the tokenizer; auto depends on the target language and text";

  boolean isAuto() {
    return setting.get().equals(AUTO);
  }

  /** The name of the tokenizer in effect. */
  String getName() {
    return isAuto() ? spacedDefault : setting.get();
  }

  /** Whether the setting is {@code auto} and {@code spacedDefault} would miss most words. */
  boolean lacksDefaultFor(List<List<String>> texts) {
    for (List<String> text : texts) {
      if (isAuto() && Scripts.isUnspaced(text)) {
        return true;
      }
    }
    return false;
  }

  /** {@link #getName}, or {@code char} for text that {@link #lacksDefaultFor} detects. */
  String chooseForRanking(List<String> text) {
    return lacksDefaultFor(List.of(text)) ? CHARACTERS : getName();
  }

  /** The error for references that {@link #lacksDefaultFor} detects. */
  UsageException createUnspacedError(String metric, String remedy) {
    return new UsageException(
        "the references have no spaces between words, so "
            + metric
            + "'s default tokenizer would count clauses as words; "
            + remedy
            + ", or "
            + metric
            + ":tokenize="
            + spacedDefault
            + " to score them unsegmented");
  }
}
