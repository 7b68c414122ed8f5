package org.tolkmt.decoder;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.tolkmt.api.align.Link;
import org.tolkmt.api.decode.TranslationOption;
import org.tolkmt.api.search.Explanation;
import org.tolkmt.api.search.FeatureVector;
import org.tolkmt.api.search.Hypothesis;
import org.tolkmt.api.search.SpanPair;
import org.tolkmt.api.text.Phrase;

/// The translation options of one path through the search graph, in target order.
record Derivation(List<TranslationOption> options, FeatureVector features, double score) {
  /// Concatenates the phrase pairs. Alignment points beyond [Link#MAX_LENGTH] are omitted.
  Hypothesis toHypothesis(Function<List<String>, Explanation> explainer) {
    List<String> tokens = new ArrayList<>();
    IntArrayList alignment = new IntArrayList();
    List<SpanPair> spans = new ArrayList<>(options.size());
    for (TranslationOption option : options) {
      int targetStart = tokens.size();
      Phrase target = option.pair().target();
      for (int i = 0; i < target.length(); i++) {
        tokens.add(target.word(i));
      }
      spans.add(new SpanPair(option.start(), option.end(), targetStart, tokens.size()));
      if (tokens.size() <= Link.MAX_LENGTH) {
        for (int link : option.pair().links()) {
          alignment.add(link + Link.of(option.start(), targetStart));
        }
      }
    }
    return new Hypothesis(
        Collections.unmodifiableList(tokens),
        alignment.toIntArray(),
        Collections.unmodifiableList(spans),
        features,
        score,
        explainer);
  }
}
