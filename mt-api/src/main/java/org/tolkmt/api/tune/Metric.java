package org.tolkmt.api.tune;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.tolkmt.api.Component;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.UsageException;

/// An evaluation metric, computed from sufficient statistics that are summed over sentences.
public interface Metric extends Component {
  /// Returns the number of statistics per sentence.
  int size();

  /// Preprocesses the `references` of one sentence, for evaluating many translations of it. One
  /// sentence does not determine a tokenizer, so call this on the result of [#forTarget].
  Judge judge(List<String> references);

  /// Returns the score of the summed `statistics` as it is published, in percent.
  double score(double[] statistics);

  /// Returns the score of the summed `statistics` on a scale where higher is better and 100 is
  /// perfect. Tuners maximize this value.
  default double quality(double[] statistics) {
    return score(statistics);
  }

  /// Returns the reference length, in words, of the summed `statistics`.
  double referenceLength(double[] statistics);

  /// Returns a reproducibility signature: `referenceCount` and all settings that affect the score.
  default String signature(int referenceCount) {
    return "nrefs:" + referenceCount + "|" + spec();
  }

  /// Returns the variant for sentence-level scores, which has the same statistics.
  default Metric forSentences() {
    return this;
  }

  /// Returns the variant in which the defaults that depend on the target, such as the tokenizer,
  /// are resolved. Explicit and already resolved settings are kept.
  ///
  /// @param language the target language, or [Locale#ROOT] if it is unknown
  /// @param references one or more reference texts
  /// @throws UsageException if no default gives a standard score; it names the settings to choose
  default Metric forTarget(Locale language, List<List<String>> references) {
    return this;
  }

  /// Like [#forTarget] with `language` and the sample `targetText`, but for ranking translations
  /// instead of publishing a score. Where that method would throw, this one compares characters,
  /// and the [#signature] says so.
  default Metric forRanking(Locale language, List<String> targetText) {
    return forTarget(language, List.of(targetText));
  }

  /// Evaluates translations of one sentence against its references. Thread-safe.
  @FunctionalInterface
  interface Judge {
    /// Returns the [Metric#size] sufficient statistics of `translation`.
    double[] statistics(String translation);
  }

  /// Returns the corpus-level score, in percent. The language is unknown, unless this metric is a
  /// result of [#forTarget].
  ///
  /// @param translations one translation per line
  /// @param references one or more reference texts, each with as many lines as `translations`
  /// @throws TolkException if there is no reference text, or the line counts differ
  default double score(List<String> translations, List<List<String>> references) {
    requireEqualLengths(translations, references);
    Metric resolved = forTarget(Locale.ROOT, references);
    double[] total = new double[resolved.size()];
    for (int line = 0; line < translations.size(); line++) {
      double[] statistics = resolved.judge(references, line).statistics(translations.get(line));
      Arrays.setAll(total, i -> total[i] + statistics[i]);
    }
    return resolved.score(total);
  }

  /// Returns [#judge(List)] of the 0-based `line` of each text in `references`.
  default Judge judge(List<List<String>> references, int line) {
    return judge(references.stream().map(reference -> reference.get(line)).toList());
  }

  /// Checks that each text in `references` has as many lines as `translations`.
  ///
  /// @throws UsageException if `references` is empty
  /// @throws TolkException if the line counts differ
  static void requireEqualLengths(List<String> translations, List<List<String>> references) {
    if (references.isEmpty()) {
      throw new UsageException("scoring needs at least one reference");
    }
    for (List<String> reference : references) {
      if (reference.size() != translations.size()) {
        throw new TolkException(
            "there are "
                + translations.size()
                + " translations but "
                + reference.size()
                + " references");
      }
    }
  }
}
