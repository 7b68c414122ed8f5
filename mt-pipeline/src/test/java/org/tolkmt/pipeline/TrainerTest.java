package org.tolkmt.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.auto.service.AutoService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.Context;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.decode.Feature;
import org.tolkmt.api.decode.FeatureProvider;
import org.tolkmt.api.decode.PhraseFeature;
import org.tolkmt.api.decode.PhrasePair;
import org.tolkmt.api.decode.Scores;
import org.tolkmt.api.lm.Smoothing;
import org.tolkmt.api.tune.Metric;
import org.tolkmt.api.tune.Tuner;
import org.tolkmt.core.Plugins;
import org.tolkmt.core.io.Sha256;
import org.tolkmt.pipeline.config.TrainingOption;
import org.tolkmt.pipeline.model.ModelDirectory;
import org.tolkmt.testkit.RealData;

class TrainerTest {
  @TempDir Path directory;

  /// A plugin feature with only sparse values.
  @AutoService(FeatureProvider.class)
  public static final class TargetWords extends AbstractComponent
      implements FeatureProvider, PhraseFeature {
    public TargetWords() {
      super("target-words", "1 for each target word, by name");
    }

    @Override
    public Feature load(Stored stored) {
      return this;
    }

    @Override
    public float[] initialWeights() {
      return new float[0];
    }

    @Override
    public void score(PhrasePair pair, Scores out) {
      pair.target().words().forEach(word -> out.add("\"" + word + "\"", 1));
    }
  }

  private static Map<String, String> hashFiles(Path model) throws IOException {
    Map<String, String> contents = new TreeMap<>();
    try (Stream<Path> files = Files.walk(model)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        contents.put(
            model.relativize(file).toString(),
            HexFormat.of().formatHex(Sha256.newDigest().digest(Files.readAllBytes(file))));
      }
    }
    return contents;
  }

  private static List<String> trainAndListTasks(Trainer trainer, Path model) {
    List<String> tasks = new ArrayList<>();
    trainer
        .context(
            Plugins.defaultContext()
                .withProgress((name, steps) -> {
                  tasks.add(name);
                  return done -> {};
                }))
        .into(model)
        .close();
    return tasks;
  }

  @Test
  void oneAndFourThreadsGiveTheSameBytesInAnyLocale() throws IOException {
    ParallelText text = ToyLanguage.generateText(9000, 4);
    Locale locale = Locale.getDefault();
    try {
      for (int threads : List.of(1, 4)) {
        Locale.setDefault(threads == 1 ? Locale.ROOT : Locale.forLanguageTag("tr-TR"));
        ToyLanguage.createTrainer()
            .train(text)
            .tune(ToyLanguage.generateText(30, 2))
            .context(Plugins.defaultContext().withThreads(threads))
            .into(directory.resolve("m" + threads))
            .close();
      }
    } finally {
      Locale.setDefault(locale);
    }
    assertThat(hashFiles(directory.resolve("m1")))
        .hasSizeGreaterThan(8)
        .isEqualTo(hashFiles(directory.resolve("m4")));
  }

  @Test
  void retrainingRunsOnlyInvalidatedStages() throws IOException {
    assertThat(trainAndListTasks(ToyLanguage.createUntunedTrainer(), directory))
        .contains("Aligning words");
    Files.writeString(directory.resolve("notes.txt"), "mine");
    Files.createDirectory(directory.resolve("run-0123456789abcdef"));
    assertThat(trainAndListTasks(ToyLanguage.createUntunedTrainer(), directory)).isEmpty();
    assertThat(
            trainAndListTasks(
                ToyLanguage.createUntunedTrainer().monolingual(List.of("The zebra sleeps.")),
                directory))
        .contains("Estimating the language model")
        .doesNotContain("Aligning words");
    assertThat(directory.toFile().list())
        .contains("notes.txt", "run-0123456789abcdef")
        .filteredOn(name -> name.startsWith("lm-"))
        .hasSize(2);
    assertThat(trainAndListTasks(ToyLanguage.createUntunedTrainer(), directory)).isEmpty();
    assertThat(directory.toFile().list()).filteredOn(name -> name.startsWith("lm-")).hasSize(1);
  }

  @Test
  void aFailedRunKeepsTheOldModelAndResumesToTheSameBytes() throws IOException {
    Path model = directory.resolve("model");
    TranslationSystem.trainer("fr", "en")
        .train(new ParallelText(List.of("chat"), List.of("puss")))
        .into(model)
        .close();
    Context failing =
        Plugins.defaultContext()
            .withProgress((name, steps) ->
                done -> {
                  if (name.startsWith("Scoring")) {
                    throw new TolkException("the disk is full");
                  }
                });
    assertThatThrownBy(() -> ToyLanguage.createTrainer().context(failing).into(model))
        .hasMessage("the disk is full");
    assertThat(TranslationSystem.load(model).translate("chat").text()).isEqualTo("puss");
    assertThat(model.toFile().list()).noneMatch(name -> name.endsWith(".partial"));

    assertThat(trainAndListTasks(ToyLanguage.createTrainer(), model))
        .contains("Scoring phrases", "Tuning, round 1")
        .doesNotContain("Aligning words");
    ToyLanguage.createTrainer().into(directory.resolve("unbroken")).close();
    assertThat(hashFiles(model)).isEqualTo(hashFiles(directory.resolve("unbroken")));
  }

  @Test
  void tuningLearnsAndStoresSparseWeights() {
    ParallelText text = ToyLanguage.generateText(300, 5);
    UnaryOperator<String> formal = line -> line.replace("bike", "bicycle");
    ParallelText formalText =
        new ParallelText(text.source(), text.target().stream().map(formal).toList());
    Trainer trainer =
        ToyLanguage.createTrainer()
            .train(ToyLanguage.generateText(400, 6))
            .train(formalText.select(line -> line >= 100))
            .tune(formalText.select(line -> line < 100));
    trainer.feature("target-words").into(directory).close();
    TranslationSystem system = TranslationSystem.load(directory);
    Map<String, Float> weights = system.browser().getWeights().sparse();
    assertThat(weights.get("target-words:\"bicycle\""))
        .isGreaterThan(weights.get("target-words:\"bike\""));
    assertThat(system.translate("Le chat voit le vélo.").text())
        .isEqualTo("The cat sees the bicycle.");
  }

  @Test
  void aNonEmptyOrLockedDirectoryIsRejected() throws IOException {
    Files.writeString(directory.resolve("thesis.tex"), "mine");
    assertThatThrownBy(() -> ToyLanguage.createUntunedTrainer().into(directory))
        .hasMessageContaining("holds other files");
    assertThat(directory.toFile().list()).containsExactly("thesis.tex");
    try (ModelDirectory locked = ModelDirectory.lock(directory.resolve("model"))) {
      assertThatThrownBy(() -> ToyLanguage.createUntunedTrainer().into(locked.getPath()))
          .hasMessageContaining("another run");
    }
  }

  @Test
  void unknownComponentNamesAreRejectedBeforeTraining() {
    Path model = directory.resolve("model");
    assertThatThrownBy(() -> ToyLanguage.createTrainer().use(Smoothing.class, "magic").into(model))
        .hasMessageContaining("kneser-ney");
    assertThatThrownBy(
            () -> ToyLanguage.createTrainer().feature("phrase-table:scorer=magic").into(model))
        .hasMessageContaining("good-turing");
    assertThatThrownBy(() -> ToyLanguage.createTrainer().withoutFeature("magic").into(model))
        .hasMessageContaining("distortion");
    assertThat(model).doesNotExist();
  }

  @Test
  void droppingAllPairsIsAnErrorThatListsTheReasons() {
    ParallelText text =
        new ParallelText(
            List.of("a", "", "a ".repeat(81)), List.of("b ".repeat(10), "b", "b ".repeat(81)));
    assertThatThrownBy(() -> TranslationSystem.trainer("fr", "en").train(text).into(directory))
        .hasMessageContainingAll(
            "1 where a side is more than 9 times",
            "1 where a side is blank",
            "1 where a side has more than 80");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          search = "cube:|search = "cube:x,|is not of the form
          folder = "lm-|# "|lm needs the key 'folder'
          format = 1|format = 2|upgrade Tolk
          weights = [0.22]|weights = [0.5, 1]|lm has 2 weights but needs 1
          weights = [0.22]|weights = ["x"]|'weights' must be numbers
          weights = [0.22]|weight = [0.5]|'weights' is missing
          weights = [0.22]|weights = [0.5|line
          type = "distortion"|type = "magic"|no feature named 'magic'
          vocabularies = "|vocabularies = "../|must be the name of a directory
          format = 1|`format = 1\\nserch = "beam"`|unknown key 'serch'
          """)
  void anInvalidManifestIsRejectedWithItsCause(String before, String after, String message)
      throws IOException {
    ToyLanguage.createUntunedTrainer().into(directory).close();
    Path file = directory.resolve("model.toml");
    Files.writeString(
        file,
        Files.readString(file)
            .replace("checksum =", "#")
            .replace(before, after.translateEscapes()));
    assertThatThrownBy(() -> TranslationSystem.load(directory))
        .isInstanceOf(TolkException.class)
        .hasMessageContainingAll("model.toml", message);
  }

  /** Moses scores 34.8 with the same weights. */
  @Test
  void multi30kTranslatesAsWellAsMoses() {
    Trainer trainer =
        TranslationSystem.trainer("en", "de")
            .train(RealData.getPath("multi30k/train"))
            .preset("classic")
            .use(Tuner.class, "none");
    ParallelText test =
        TranslationSystem.trainer("en", "de").read(RealData.getPath("multi30k/test"), UTF_8);
    List<String> translations =
        trainer.into(directory).translate(test.source()).stream().map(Translation::text).toList();
    assertThat(
            Plugins.defaultContext()
                .registry()
                .get(Metric.class, "bleu")
                .score(translations, List.of(test.target())))
        .isGreaterThan(34.3);
  }

  @Test
  void stageCacheAndModelDirectoriesAreNotInterchangeable() {
    Path model = directory.resolve("model");
    ToyLanguage.createUntunedTrainer().cache(directory).into(model).close();
    assertThatThrownBy(() -> ToyLanguage.createUntunedTrainer().into(directory))
        .hasMessageContaining("a stage cache");
    assertThatThrownBy(
            () -> ToyLanguage.createUntunedTrainer().cache(model).into(directory.resolve("other")))
        .hasMessageContaining("a model;");
  }

  @Test
  void anAddedFeatureCanBeRemovedAndAnEmptyStepListKeepsTheDefaults() throws IOException {
    TrainingConfig.EMPTY
        .with(TrainingOption.SRC, List.of("fr"))
        .with(TrainingOption.TGT, List.of("en"))
        .with(TrainingOption.TRAIN, List.of("unread"))
        .with(TrainingOption.SOURCE_STEP, List.of())
        .createTrainer(Plugins.defaultContext())
        .train(ToyLanguage.generateText(15, 1))
        .feature("sparse")
        .withoutFeature("sparse")
        .into(directory)
        .close();
    assertThat(Files.readString(directory.resolve("model.toml")))
        .contains("[[source-step]]")
        .doesNotContain("sparse");
  }
}
