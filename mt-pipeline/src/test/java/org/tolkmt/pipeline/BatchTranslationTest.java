package org.tolkmt.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.Spec;
import org.tolkmt.api.align.Link;
import org.tolkmt.api.decode.LogLinearModel;
import org.tolkmt.api.search.Decoder;
import org.tolkmt.api.search.DecoderInput;
import org.tolkmt.api.search.Explanation;
import org.tolkmt.api.search.Hypothesis;
import org.tolkmt.api.search.Search;
import org.tolkmt.core.io.LineReader;
import org.tolkmt.pipeline.translate.LineBatch;

class BatchTranslationTest {
  private static final List<String> LINES = List.of("a", "b", "c", "d", "e", "f", "g");

  @TempDir static Path modelDirectory;
  private final List<String> batches = new CopyOnWriteArrayList<>();

  /// Copies its input, and records each batch. Each token is also aligned to the last source token.
  private final class CopyingSearch extends AbstractComponent implements Search<LogLinearModel> {
    CopyingSearch() {
      super("copying", "copies the source tokens");
    }

    @Override
    public Class<LogLinearModel> getModelType() {
      return LogLinearModel.class;
    }

    @Override
    public Decoder createDecoder(LogLinearModel model) {
      return new Decoder() {
        @Override
        public int getBatchSize() {
          return 3;
        }

        @Override
        public int getMaxSourceLength() {
          return 2;
        }

        @Override
        public List<List<Hypothesis>> decodeBatch(List<DecoderInput> inputs, int nBestSize) {
          batches.add(
              inputs.stream()
                  .map(input -> String.join("", input.words()))
                  .collect(Collectors.joining("|")));
          return inputs.stream().map(input -> List.of(copyTokens(input.words(), model))).toList();
        }
      };
    }
  }

  private static Hypothesis copyTokens(List<String> words, LogLinearModel model) {
    int[] alignment =
        IntStream.range(0, words.size())
            .flatMap(j -> IntStream.of(Link.of(j, j), Link.of(words.size() - 1, j)))
            .distinct()
            .toArray();
    return new Hypothesis(
        words,
        alignment,
        List.of(),
        model.getSchema().createZeroVector(),
        0,
        _ -> new Explanation(List.of(), List.of()));
  }

  @BeforeAll
  static void trainModel() {
    ToyLanguage.createUntunedTrainer().preset("classic").into(modelDirectory).close();
  }

  private TranslationSystem load(int threadCount) {
    return TranslationSystem.load(
            modelDirectory, TestRegistry.createContext(CopyingSearch::new).withThreads(threadCount))
        .withSearch(Spec.parse("copying"));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4})
  void batchesAreConsecutiveLinesAtAnyThreadCount(int threadCount) {
    assertThat(load(threadCount).translate(LINES)).extracting(Translation::text).isEqualTo(LINES);
    assertThat(batches).containsExactlyInAnyOrder("a|b|c", "d|e|f", "g");
  }

  @Test
  void aLongSentenceIsSplitAndKeepsItsManyToManyAlignment() {
    Hypothesis best = load(1).translate("a b c").sentences().getFirst();
    assertThat(batches).containsExactly("ab|c");
    assertThat(best.tokens()).containsExactly("a", "b", "c");
    assertThat(best.alignment())
        .containsExactly(Link.of(0, 0), Link.of(1, 0), Link.of(1, 1), Link.of(2, 2));
  }

  @Test
  void anIteratorThatMayBlockIsNotReadAhead() {
    assertThat(LineBatch.split(LINES.stream().iterator(), 3).next().lines()).containsExactly("a");
  }

  @Test
  void theLinesBeforeAReadErrorFormABatch() {
    byte[] input = {'a', '\n', 'b', '\n', (byte) 0xff, '\n'};
    Iterator<LineBatch> split =
        LineBatch.split(LineReader.open(new ByteArrayInputStream(input), "input", UTF_8), 5);
    assertThat(split.next().lines()).containsExactly("a", "b");
    assertThatThrownBy(split::hasNext).hasMessageContaining("line 3");
  }

  @Test
  void aBatchEndsEarlyWhenAPipeHasNoMoreInput() throws IOException {
    try (PipedOutputStream out = new PipedOutputStream();
        PipedInputStream in = new PipedInputStream(out)) {
      out.write("first line\nsecond line\npartial li".getBytes(UTF_8));
      LineReader reader = LineReader.open(in, "pipe", UTF_8);
      assertThat(LineBatch.split(reader, 3).next().lines())
          .containsExactly("first line", "second line");
    }
  }
}
