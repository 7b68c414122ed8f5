package org.tolkmt.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The released manual cites these classes by simple name, so they may only change packages. */
class CitedClassesTest {
  private static final String CITED_CLASSES =
      """
      GrowingAlignment JointModel Model2 WordOrder
      LexicalWeights OrientationCounter OrientationTable PhraseTable TableEntry
      Transliterator WordLexicon
      CompactModel NgramAutomaton NgramEstimator NgramPage Ngrams StateLayout
      FutureCosts PhraseDecoder MiraLearner NeuralEngine Grammar
      Markup SourceSentence TrainingGraph TuningLoop
      ArchitectureTest ManualTest ParsersTest SentenceAlignerTest StoredModelsTest
      """;

  @Test
  void everyCitedClassHasASourceFile() throws IOException {
    Set<String> fileNames = listSourceFileNames();
    assertThat(CITED_CLASSES.split("\\s+")).allMatch(name -> fileNames.contains(name + ".java"));
  }

  private static Set<String> listSourceFileNames() throws IOException {
    Set<String> fileNames = new HashSet<>();
    try (Stream<Path> modules = Files.list(Path.of("."));
        Stream<Path> plugins = Files.list(Path.of("plugins"))) {
      for (Path sourceDirectory :
          Stream.concat(modules, plugins)
              .map(module -> module.resolve("src"))
              .filter(Files::isDirectory)
              .toList()) {
        try (Stream<Path> files = Files.walk(sourceDirectory)) {
          files.forEach(file -> fileNames.add(file.getFileName().toString()));
        }
      }
    }
    return fileNames;
  }
}
