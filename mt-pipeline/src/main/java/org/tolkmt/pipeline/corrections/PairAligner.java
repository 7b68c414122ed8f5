package org.tolkmt.pipeline.corrections;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.tolkmt.api.align.Link;
import org.tolkmt.api.search.Decoder;
import org.tolkmt.api.search.DecoderInput;
import org.tolkmt.api.search.Explanation;
import org.tolkmt.api.search.Hypothesis;
import org.tolkmt.api.text.Phrase;
import org.tolkmt.pipeline.model.LoadedModel;

/// Word-aligns a tokenized sentence pair with a loaded model.
public record PairAligner(LoadedModel model, Decoder decoder) {
  /// Returns the packed links. If `symmetrizer` is empty, the aligner's default is used.
  public int[] align(List<String> source, List<String> target, Optional<String> symmetrizer) {
    return source.isEmpty() || target.isEmpty()
        ? new int[0]
        : UnknownWordAligner.extendAlignment(
            Phrase.of(model.features().source(), source),
            Phrase.of(model.features().target(), target),
            model
                .aligner()
                .map(aligner -> aligner.align(source, target, symmetrizer))
                .orElseGet(() -> alignByForcedDecoding(source, target)));
  }

  /// Forced decoding, for a model with no aligner. The fallback pairs that the decoder needs to
  /// reach `target` are left unaligned, unless they copy their source.
  private int[] alignByForcedDecoding(List<String> source, List<String> target) {
    Hypothesis best =
        decoder.decode(new DecoderInput(source, List.of(), target, List.of()), 1).getFirst();
    BitSet unaligned = new BitSet();
    List<Explanation.Step> steps =
        model.features().asLogLinear().isPresent() ? best.explain().steps() : List.of();
    for (int k = 0; k < steps.size(); k++) {
      if (steps.get(k).isFallback() && !steps.get(k).source().equals(steps.get(k).target())) {
        unaligned.set(best.spans().get(k).targetStart(), best.spans().get(k).targetEnd());
      }
    }
    return Arrays.stream(best.alignment())
        .filter(link -> Link.target(link) < target.size() && !unaligned.get(Link.target(link)))
        .sorted()
        .toArray();
  }
}
