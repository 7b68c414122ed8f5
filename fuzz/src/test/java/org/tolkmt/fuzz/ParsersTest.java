package org.tolkmt.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.tolkmt.api.Context;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.align.Link;
import org.tolkmt.api.tune.Tuner;
import org.tolkmt.core.Plugins;
import org.tolkmt.core.corpus.Pharaoh;
import org.tolkmt.core.corpus.WhiteSpace;
import org.tolkmt.core.io.LineFormatException;
import org.tolkmt.lm.ModelFormat;
import org.tolkmt.lm.NgramModel;
import org.tolkmt.pipeline.Moses;
import org.tolkmt.pipeline.ParallelText;
import org.tolkmt.pipeline.Translation;
import org.tolkmt.pipeline.TranslationSystem;

/// Any input must produce either a usable result or a [TolkException] that names the file. A normal
/// test run replays the seed inputs in the resources; docs/architecture.md explains how to fuzz.
class ParsersTest {
  private static final String MAX_DURATION = "10m";
  private static final Context CONTEXT = Plugins.defaultContext().withThreads(1);
  private static final Path SEEDS = Path.of("src/test/resources/org/tolkmt/fuzz/ParsersTestInputs");
  private static final String SENTENCE = "das Haus ist klein xyz";

  @TempDir static Path directory;
  private static Path model;
  private static List<Path> modelPaths;
  private static String expectedTranslation;

  @BeforeAll
  static void train() {
    model = directory.resolve("stored");
    TranslationSystem.trainer("de", "en")
        .context(CONTEXT)
        .train(
            new ParallelText(
                List.of("das Haus", "das Buch ist klein", "ein Buch"),
                List.of("the house", "the book is small", "a book")))
        .use(Tuner.class, "none")
        .feature("nnjm:width=8")
        .withoutFeature("swaps")
        .into(model)
        .close();
    modelPaths =
        FileUtils.listFiles(model.toFile(), null, true).stream()
            .map(File::toPath)
            .sorted()
            .toList();
    expectedTranslation = translate(model).text();
  }

  private static Translation translate(Path model) {
    try (TranslationSystem system = TranslationSystem.load(model, CONTEXT)) {
      Translation translation =
          system.withSearch(system.search("cube:pop-limit=5")).translate(SENTENCE);
      assertThat(translation.score()).isFinite();
      return translation;
    }
  }

  private static void assertSucceedsOrNamesFile(Runnable action) {
    try {
      action.run();
    } catch (TolkException e) {
      assertThat(e).hasMessageContaining(directory.toString());
    }
  }

  /// Writes `data` to a new file, because the previous file may still be memory-mapped.
  private static Path write(Path file, byte[] data) throws IOException {
    Files.deleteIfExists(file);
    return Files.write(file, data);
  }

  @FuzzTest(maxDuration = MAX_DURATION)
  void arpa(byte[] data) throws IOException {
    Path file = write(directory.resolve("fuzzed.arpa"), data);
    assertSucceedsOrNamesFile(() -> {
      List<String> words = WhiteSpace.split(new String(data, UTF_8));
      double score = NgramModel.open(file, CONTEXT).score(words);
      assertThat(score).isFinite();
      Path compact = directory.resolve("compact");
      NgramModel.convert(file, UTF_8, compact, ModelFormat.COMPACT, CONTEXT);
      assertThat(NgramModel.map(compact).score(words)).isFinite();
    });
  }

  @FuzzTest(maxDuration = MAX_DURATION)
  void phraseTable(byte[] data) throws IOException {
    importAndTranslate("table", data);
  }

  @FuzzTest(maxDuration = MAX_DURATION)
  void mosesIni(byte[] data) throws IOException {
    importAndTranslate("moses.ini", data);
  }

  private static void importAndTranslate(String name, byte[] data) throws IOException {
    Path moses = directory.resolve("moses");
    FileUtils.deleteDirectory(moses.toFile());
    Files.createDirectory(moses);
    Files.copy(SEEDS.resolve("mosesIni/seed"), moses.resolve("moses.ini"));
    Files.copy(SEEDS.resolve("phraseTable/seed"), moses.resolve("table"));
    Files.copy(SEEDS.resolve("arpa/seed"), moses.resolve("lm.arpa"));
    write(moses.resolve(name), data);
    assertSucceedsOrNamesFile(() -> {
      Moses.importModel(moses.resolve("moses.ini"), moses.resolve("model"), CONTEXT);
      translate(moses.resolve("model"));
    });
  }

  @FuzzTest(maxDuration = MAX_DURATION)
  void pharaoh(byte[] data) {
    try {
      int[] links = Pharaoh.parse(WhiteSpace.split(new String(data, UTF_8)), 40_000, 7);
      assertThat(links).isSorted().doesNotHaveDuplicates();
      assertThat(
              Arrays.stream(links)
                  .allMatch(link -> Link.source(link) < Link.MAX_LENGTH && Link.target(link) < 7))
          .isTrue();
      assertThat(Pharaoh.parse(WhiteSpace.split(Pharaoh.format(links)), 40_000, 7))
          .isEqualTo(links);
    } catch (LineFormatException e) {
      assertThat(e).hasMessageContaining("link");
      assertThat(e.getMessage()).hasSizeLessThan(200);
    }
  }

  /// Corrupts a model file. Byte 0 of `data` selects the file, bytes 1 and 2 are an offset, and the
  /// remaining bytes are written at that offset. If byte 0 is `#`, the file is the manifest, with
  /// its checksum removed.
  @FuzzTest(maxDuration = MAX_DURATION)
  void modelFiles(byte[] data) throws IOException {
    if (data.length < 3) {
      return;
    }
    Path manifest = model.resolve("model.toml");
    Path file =
        data[0] == '#' ? manifest : modelPaths.get(Byte.toUnsignedInt(data[0]) % modelPaths.size());
    byte[] original = Files.readAllBytes(file);
    write(
        file,
        corrupt(
            data[0] == '#'
                ? new String(original, UTF_8).replace("checksum", "#").getBytes(UTF_8)
                : original,
            data));
    try {
      assertSucceedsOrNamesFile(() -> {
        String text = translate(model).text();
        assertThat(file.equals(manifest) || text.equals(expectedTranslation)).as(text).isTrue();
      });
    } finally {
      write(file, original);
    }
  }

  /// Returns `original` overwritten with the payload of `data`, or truncated at the offset if the
  /// payload is empty.
  private static byte[] corrupt(byte[] original, byte[] data) {
    int offset = ByteBuffer.wrap(data).getChar(1) % (original.length + 1);
    int length = data.length - 3;
    byte[] corrupted =
        Arrays.copyOf(original, length == 0 ? offset : Math.max(original.length, offset + length));
    System.arraycopy(data, 3, corrupted, offset, length);
    return corrupted;
  }
}
