package org.tolkmt.pipeline;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.tolkmt.api.align.Link;
import org.tolkmt.api.search.Hypothesis;
import org.tolkmt.api.search.SpanPair;

/// The phrase segmentation and word alignment of a translated line. Tokens are those of the
/// decoder, so they are truecased. Indices count tokens from the start of the line.
///
/// @param source the source tokens
/// @param target the target tokens
/// @param phrases the phrase pairs, in target order
/// @param links the alignment points
public record Segmentation(
    List<String> source, List<String> target, List<SpanPair> phrases, List<Positions> links) {

  /// The source and target token indices of an alignment point.
  public record Positions(int source, int target) {}

  static Segmentation of(Translation translation, UnaryOperator<String> markerStripper) {
    Segmentation result =
        new Segmentation(
            new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    for (int s = 0; s < translation.sentences().size(); s++) {
      Hypothesis sentence = translation.sentences().get(s);
      int sourceOffset = result.source.size();
      int targetOffset = result.target.size();
      for (SpanPair span : sentence.spans()) {
        result.phrases.add(
            new SpanPair(
                sourceOffset + span.sourceStart(),
                sourceOffset + span.sourceEnd(),
                targetOffset + span.targetStart(),
                targetOffset + span.targetEnd()));
      }
      for (int link : sentence.alignment()) {
        result.links.add(
            new Positions(sourceOffset + Link.source(link), targetOffset + Link.target(link)));
      }
      translation.inputs().get(s).words().stream().map(markerStripper).forEach(result.source::add);
      sentence.tokens().stream().map(markerStripper).forEach(result.target::add);
    }
    return result;
  }
}
