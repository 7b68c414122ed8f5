package org.tolkmt.api.search;

import java.util.List;

/// How a hypothesis was produced. Both lists may be empty.
///
/// @param steps one for each of the hypothesis's spans
/// @param lines free text, such as attention weights, examples or rules
public record Explanation(List<Step> steps, List<String> lines) {
  /// One phrase pair of a hypothesis.
  ///
  /// @param source the source tokens
  /// @param target the target tokens
  /// @param features the values that it added; the last step includes the end of the sentence
  /// @param alternatives the other translations of `source`, by descending out-of-context score
  /// @param isFallback whether no table proposed the pair, as for an unknown word
  public record Step(
      List<String> source,
      List<String> target,
      FeatureVector features,
      List<List<String>> alternatives,
      boolean isFallback) {}
}
