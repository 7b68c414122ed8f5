package org.tolkmt.api.decode;

import java.util.List;
import java.util.Locale;
import org.tolkmt.api.Component;
import org.tolkmt.api.Registry;
import org.tolkmt.api.UsageException;

/// Reranks a sentence's n-best list with information that the search does not use.
public interface Rescorer extends Component {
  /// Returns the requested n-best size, at least 1.
  int candidates();

  /// Checks that translations from `source` to `target` can be rescored, with nested components
  /// from `registry`.
  ///
  /// @throws UsageException if they cannot
  default void requireLanguages(Locale source, Locale target, Registry registry) {}

  /// Loads the resources for rescoring, with nested components from `registry`.
  Ranker createRanker(Registry registry);

  /// Like [#createRanker(Registry)], for translations into the language `target`.
  default Ranker createRanker(Registry registry, Locale target) {
    return createRanker(registry);
  }

  /// Scores one n-best list at a time. Thread-safe.
  @FunctionalInterface
  interface Ranker {
    /// Returns a finite score for each of `translations`; higher is better.
    ///
    /// @param source the source sentence
    /// @param translations the texts of the n-best list
    /// @param scores the decoder's score of each translation
    double[] rescore(String source, List<String> translations, double[] scores);
  }
}
