package org.tolkmt.core.corpus;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tolkmt.api.text.Corpus;
import org.tolkmt.core.Plugins;

class EncodedCorpusTest {
  @Test
  void idsAreFrequencyRanksAndAnyWordRoundTrips(@TempDir Path directory) {
    List<List<String>> text =
        List.of(List.of("b", "<s>", "\0"), List.of(), List.of("ä\u2028", "b"));
    EncodedCorpus.of(text).write(directory.resolve("corpus"));
    Corpus corpus = EncodedCorpus.read(directory.resolve("corpus"), Plugins.defaultContext());
    assertThat(IntStream.range(0, 3).mapToObj(corpus::words)).isEqualTo(text);
    assertThat(Stream.of("b", "\0", "<s>", "ä\u2028", "c").map(corpus.vocabulary()::id))
        .containsExactly(0, 1, 2, 3, -1);
  }

  @Test
  void droppingBlankSentencesEqualsEncodingWithoutThem() {
    List<List<String>> text =
        new Random(1)
            .ints(10_000, 0, 500)
            .mapToObj(i -> Collections.nCopies(i % 4, "w" + i))
            .toList();
    Corpus actual =
        EncodedCorpus.selectNonBlank(
            EncodedCorpus.of(text), Plugins.defaultContext().withThreads(3));
    Corpus expected =
        EncodedCorpus.of(text.stream().filter(sentence -> !sentence.isEmpty()).toList());
    assertThat(actual.size()).isEqualTo(expected.size());
    for (int i = 0; i < expected.size(); i++) {
      assertThat(actual.sentence(i)).isEqualTo(expected.sentence(i));
      assertThat(actual.words(i)).isEqualTo(expected.words(i));
    }
  }
}
