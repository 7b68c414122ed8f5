package org.tolkmt.neural;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.tolkmt.api.search.AlignedToken;
import org.tolkmt.api.search.Decoder;
import org.tolkmt.api.search.DecoderInput;
import org.tolkmt.api.search.Hypothesis;

/// Decodes with a network, and derives the word alignment from the attention weights.
final class NeuralDecoder implements Decoder {
  /// Training drops longer sentences by default. The limit also keeps the decoding time linear.
  private static final int MAX_SOURCE_LENGTH = 80;

  /// The BPE suffix of a subword that is not the last of its word.
  private static final String CONTINUATION_MARKER = "@@";

  private final NeuralModel model;
  private final Function<List<String>, DecodingStrategy> strategyFactory;
  private final int beamSize;
  private final double lengthPenalty;

  NeuralDecoder(
      NeuralModel model,
      Function<List<String>, DecodingStrategy> strategyFactory,
      int beamSize,
      double lengthPenalty) {
    this.model = model;
    this.strategyFactory = strategyFactory;
    this.beamSize = beamSize;
    this.lengthPenalty = lengthPenalty;
  }

  private AutoregressiveSearch createSearch(List<String> words) {
    return new AutoregressiveSearch(model, strategyFactory.apply(words), beamSize, lengthPenalty);
  }

  @Override
  public int getMaxSourceLength() {
    return MAX_SOURCE_LENGTH;
  }

  @Override
  public List<List<Hypothesis>> decodeBatch(List<DecoderInput> inputs, int nBestSize) {
    return inputs.stream()
        .map(input -> translate(input.words(), input.prefix(), nBestSize))
        .toList();
  }

  private List<Hypothesis> translate(List<String> words, List<String> prefix, int nBestSize) {
    int[] prefixIds = prefix.stream().mapToInt(model.target()::encode).toArray();
    AutoregressiveSearch search = createSearch(words);
    return search.search(model.source().encode(words), prefixIds, nBestSize).stream()
        .map(hypothesis ->
            Hypothesis.of(
                alignTokens(hypothesis, words.size(), prefix),
                search.getNormalizedScore(hypothesis),
                target -> renderAttention(words, target)))
        .toList();
  }

  /// Aligns all subwords of a word to the same source position, so that no markup is inserted
  /// between them.
  private List<AlignedToken> alignTokens(
      BeamEntry hypothesis, int sourceLength, List<String> prefix) {
    List<BeamEntry> steps = hypothesis.getPath();
    List<String> subwords =
        IntStream.range(0, steps.size() - 1)
            .mapToObj(k ->
                k < prefix.size() ? prefix.get(k) : model.target().getWord(steps.get(k).symbol()))
            .toList();
    List<AlignedToken> words = new ArrayList<>();
    for (int end = 1; end <= subwords.size(); end++) {
      if (end == subwords.size() || canSplitAfter(subwords.get(end - 1))) {
        List<BeamEntry> word = steps.subList(words.size(), end);
        int source =
            hypothesis.attention().length == 0
                ? words.size() * sourceLength / subwords.size()
                : findMostAttendedPosition(word, sourceLength);
        subwords
            .subList(words.size(), end)
            .forEach(subword -> words.add(new AlignedToken(subword, source)));
      }
    }
    return words;
  }

  private static int findMostAttendedPosition(List<BeamEntry> word, int sourceLength) {
    IntToDoubleFunction weight =
        position -> word.stream().mapToDouble(step -> step.attention()[position]).sum();
    return IntStream.range(0, sourceLength)
        .reduce(
            (best, next) -> weight.applyAsDouble(next) > weight.applyAsDouble(best) ? next : best)
        .orElseThrow();
  }

  @Override
  public boolean canSplitAfter(String token) {
    return !token.endsWith(CONTINUATION_MARKER);
  }

  /// Force-decodes `translation` to get its attention weights. A new search could give another
  /// result, because of a glossary or sampling.
  private List<String> renderAttention(List<String> words, List<String> translation) {
    BeamEntry forced =
        createSearch(words)
            .search(model.source().encode(words), model.target().encode(translation), 1)
            .get(0);
    return AttentionHeatmap.render(words, translation, forced);
  }
}
