package org.tolkmt.align;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tolkmt.align.io.PairReader;
import org.tolkmt.align.io.SavedAligner;
import org.tolkmt.api.Context;
import org.tolkmt.core.Plugins;
import org.tolkmt.core.io.LineReader;

class CorpusAlignerTest {
  private static final Context CONTEXT = Plugins.defaultContext();

  @TempDir Path directory;
  private Path source;
  private Path target;

  @BeforeEach
  void writeCorpus() throws IOException {
    source =
        Files.writeString(directory.resolve("de"), "das Haus\ndas Buch\nein Buch\n".repeat(20));
    target = Files.writeString(directory.resolve("en"), "the house\nthe book\na book\n".repeat(20));
  }

  private PairReader openPairs() {
    return new PairReader(LineReader.open(source, UTF_8), LineReader.open(target, UTF_8));
  }

  @Test
  void alignsTwoFiles() {
    List<AlignedPair> pairs = CorpusAligner.of(CONTEXT).align(source, target);
    assertThat(pairs).hasSize(60).extracting(AlignedPair::toPharaoh).containsOnly("0-0 1-1");
    assertThat(pairs.getLast().target()).containsExactly("a", "book");
  }

  @Test
  void savedModelReproducesAlignmentsAndScores() throws IOException {
    Path file = directory.resolve("aligner");
    List<AlignedPair> expected = new ArrayList<>();
    List<AlignedPair> actual = new ArrayList<>();
    try (PairReader pairs = openPairs()) {
      CorpusAligner.of(CONTEXT).trainModel(pairs, file, expected::add);
    }
    SavedAligner saved = SavedAligner.read(file).orElseThrow();
    try (PairReader pairs = openPairs()) {
      CorpusAligner.of(saved, CONTEXT).applyModel(saved, pairs, actual::add);
    }
    assertThat(actual).hasSize(60).usingRecursiveComparison().isEqualTo(expected);
  }

  @Test
  void rejectsUnequalFilesAndAnAlignerWithoutAModel() throws IOException {
    try (PairReader pairs = openPairs()) {
      CorpusAligner aligner = CorpusAligner.of(new DiagonalAligner(), CONTEXT);
      assertThatThrownBy(() -> aligner.trainModel(pairs, null, _ -> {}))
          .hasMessage("the aligner 'diagonal' has no model to save or load");
    }
    Files.writeString(target, "the house\n");
    assertThatThrownBy(() -> CorpusAligner.of(CONTEXT).align(source, target))
        .hasMessageContainingAll("de has 60 lines", "en has 1;");
  }
}
