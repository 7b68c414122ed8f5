package org.tolkmt.api.search;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tolkmt.api.align.Link;

/// One translation of a sentence.
///
/// @param tokens the target tokens
/// @param alignment the word alignment, packed by [Link#of]; may be many-to-many; read-only
/// @param spans the phrase pairs, whose target spans partition `tokens` in order; empty if the
///   decoder leaves them to the pipeline
/// @param features the unweighted feature values
/// @param score the weighted sum of `features`; higher is better
/// @param explainer computes the explanation on demand, from the final target tokens; these differ
///   from `tokens` if the pipeline has applied constraints
@SuppressWarnings("ArrayRecordComponent")
public record Hypothesis(
    List<String> tokens,
    int[] alignment,
    List<SpanPair> spans,
    FeatureVector features,
    double score,
    Function<List<String>, Explanation> explainer) {

  /// Returns a hypothesis whose only feature value is `score`, with an empty explanation.
  public static Hypothesis of(List<AlignedToken> tokens, float score) {
    return of(tokens, score, _ -> List.of());
  }

  /// Returns a hypothesis whose only feature value is `score`. `describer` maps the final target
  /// tokens to [Explanation#lines].
  public static Hypothesis of(
      List<AlignedToken> tokens, float score, UnaryOperator<List<String>> describer) {
    return new Hypothesis(
        tokens.stream().map(AlignedToken::text).toList(),
        IntStream.range(0, tokens.size())
            .filter(j -> tokens.get(j).source() != AlignedToken.UNALIGNED)
            .map(j -> Link.of(tokens.get(j).source(), j))
            .toArray(),
        List.of(),
        new FeatureVector(new float[] {score}, Map.of()),
        score,
        target -> new Explanation(List.of(), describer.apply(target)));
  }

  /// Computes the explanation. The model must still be open.
  public Explanation explain() {
    return explainer.apply(tokens);
  }

  /// Returns, for each target token, the indices of the source tokens that it is aligned to.
  public List<List<Integer>> groupAlignmentByTarget() {
    List<List<Integer>> sources =
        Stream.<List<Integer>>generate(ArrayList::new).limit(tokens.size()).toList();
    for (int link : alignment) {
      sources.get(Link.target(link)).add(Link.source(link));
    }
    return sources;
  }
}
