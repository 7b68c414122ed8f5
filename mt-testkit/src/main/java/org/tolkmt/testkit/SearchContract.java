package org.tolkmt.testkit;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.tolkmt.api.decode.LogLinearModel;
import org.tolkmt.api.search.Decoder;
import org.tolkmt.api.search.DecoderInput;
import org.tolkmt.api.search.Hypothesis;
import org.tolkmt.api.search.Search;

/// The contract of a [Search] for log-linear models. [EngineContract] covers the other searches.
public abstract class SearchContract extends Contract<Search<?>> {
  private final LogLinearModel model =
      LogLinearModel.of(
          Map.of("table", new ToySentence.Table()),
          Corpora.getAlignedCorpus().source().vocabulary(),
          Corpora.getAlignedCorpus().target().vocabulary());

  @SuppressWarnings("unchecked") // A class literal has no type arguments.
  protected SearchContract(String... specs) {
    super((Class<Search<?>>) (Class<?>) Search.class, specs);
  }

  @ComponentTest
  void returnsDistinctCompleteHypothesesBestFirst(Search<?> search) {
    Decoder decoder = search.createCheckedDecoder(model);
    DecoderInput input = DecoderInput.of(List.of("s1", "s2", "s3", "unseen"));
    List<Hypothesis> nBest = decoder.decode(input, 10);
    assertEquals(-2, nBest.get(0).score(), 1e-5, "two phrases of two words are best");
    assertTrue(nBest.size() <= 10, "the list exceeds the requested n-best size");
    assertEquals(nBest.size(), nBest.stream().map(Hypothesis::tokens).distinct().count());
    double previousScore = Double.POSITIVE_INFINITY;
    for (Hypothesis hypothesis : nBest) {
      assertArrayEquals(
          new int[] {0, 1, 2, 3},
          hypothesis.spans().stream()
              .flatMapToInt(span -> IntStream.range(span.sourceStart(), span.sourceEnd()))
              .sorted()
              .toArray());
      assertEquals(hypothesis.features().dot(model.weights()), hypothesis.score(), 1e-5);
      assertEquals(
          hypothesis.score(),
          hypothesis.explain().steps().stream()
              .mapToDouble(step -> step.features().dot(model.weights()))
              .sum(),
          1e-5);
      assertTrue(hypothesis.score() <= previousScore + 1e-5, "scores must be descending");
      previousScore = hypothesis.score();
    }
    assertEquals(List.of(), decoder.decode(DecoderInput.of(List.of()), 1).get(0).tokens());
    assertEquals(
        nBest.get(0).tokens(),
        decoder.decode(input, 10).get(0).tokens(),
        "the result depends on earlier calls");
  }

  @ComponentTest
  void enforcesConstraints(Search<?> search) {
    DecoderInput input =
        new DecoderInput(
            List.of("s1", "s2", "s3"),
            List.of(new DecoderInput.ForcedSpan(2, 3, List.of("given"))),
            List.of("t2"),
            List.of(2));
    List<String> words = search.createCheckedDecoder(model).decode(input, 1).get(0).tokens();
    assertEquals("t2", words.get(0), "the translation must start with the prefix");
    assertEquals("given", words.get(words.size() - 1), "the forced span must not cross the wall");
  }
}
