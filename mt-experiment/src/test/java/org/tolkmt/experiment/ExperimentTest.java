package org.tolkmt.experiment;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.tune.Metric;
import org.tolkmt.core.Plugins;
import org.tolkmt.pipeline.TrainingConfig;
import org.tolkmt.pipeline.Translation;
import org.tolkmt.pipeline.TranslationSystem;
import org.tolkmt.testkit.Chromium;
import org.tolkmt.testkit.Corpora;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

class ExperimentTest {
  private static final String MARKUP = "<script>document.title='x'</script><img/src=x>";
  private static final String BASE_CONFIG =
      """
      src = "s"
      tgt = "t"
      train = "train"
      dev = "dev"
      test = "test"
      preset = "classic"
      tokenizer = "none"
      search = "cube:pop-limit=20"
      """;

  @TempDir static Path directory;
  private static Results results;

  @BeforeAll
  static void runGrid() throws IOException {
    Random random = new Random(1);
    for (String split : List.of("train", "dev", "test")) {
      List<String> source =
          Corpora.generateLines(random, split.equals("train") ? 60 : 25, "s", 50, 12);
      List<String> lines =
          source.stream().map(line -> split.equals("test") ? line + " " + MARKUP : line).toList();
      Files.write(directory.resolve(split + ".s"), lines);
      Files.write(
          directory.resolve(split + ".t"),
          lines.stream()
              .map(line ->
                  line.replaceAll("s(\\d+) s(\\d*[05])\\b", "s$2 s$1").replaceAll("s(?=\\d)", "t"))
              .toList());
    }
    results =
        createExperiment(
                """
                seeds = [1, 2]
                [grid]
                aligner = ["diagonal", "ibm1"]
                smoothing = ["kneser-ney", "witten-bell"]
                tuner = ["mira", "pro"]
                """)
            .run(directory.resolve("out"));
  }

  private static Experiment createExperiment(String extraToml) throws IOException {
    return new Experiment(
        Files.writeString(directory.resolve("grid.toml"), BASE_CONFIG + extraToml),
        UTF_8,
        Plugins.defaultContext());
  }

  @Test
  void eachSharedStageRunsOnce() {
    assertThat(results.systems()).hasSize(8);
    assertThat(results.stagesRun())
        .containsAllEntriesOf(
            Map.of("pairs", 1, "links", 2, "phrase-table", 2, "lm", 2, "tuning", 16));
  }

  @Test
  void aSecondRunHitsTheStageCacheAndReportsTheStoredCosts() throws IOException {
    Results rerun =
        createExperiment(
                "seeds = [1, 2]\naligner = 'ibm1'\nsmoothing = 'witten-bell'\ntuner = 'pro'")
            .run(copyOutput());
    assertThat(rerun.stagesRun()).isEmpty();
    assertThat(rerun.systems().get(0).stages())
        .isEqualTo(results.systems().get(7).stages())
        .isNotEmpty();
    assertThat(rerun.systems().get(0).tuning()).isEqualTo(results.systems().get(7).tuning());
  }

  private static Path copyOutput() throws IOException {
    PathUtils.copyDirectory(directory.resolve("out"), directory.resolve("copy"));
    return directory.resolve("copy");
  }

  @Test
  void aGridSystemEqualsAStandaloneTrainingRun() throws IOException {
    Results.SystemResult system = results.systems().get(5);
    assertThat(system.name()).isEqualTo("aligner=ibm1 smoothing=kneser-ney tuner=pro");
    Path config =
        Files.writeString(
            directory.resolve("alone.toml"),
            BASE_CONFIG.replace(
                "test = \"test\"", "aligner = 'ibm1'\nsmoothing = 'kneser-ney'\ntuner = 'pro'"));
    TranslationSystem standalone =
        TrainingConfig.read(config)
            .createTrainer(Plugins.defaultContext().withSeed(2), UTF_8, file -> List.of())
            .into(directory.resolve("alone"));
    Path run = directory.resolve("out/systems").resolve(system.folder()).resolve("seed-2");
    assertThat(run.resolve("model/model.toml"))
        .hasSameTextualContentAs(directory.resolve("alone/model.toml"));
    List<String> translations =
        standalone.translate(Files.readAllLines(directory.resolve("test.s"))).stream()
            .map(Translation::text)
            .toList();
    assertThat(Files.readAllLines(run.resolve("test.out"))).isEqualTo(translations);

    JsonNode bleu =
        new ObjectMapper()
            .readTree(directory.resolve("out/results.json").toFile())
            .at("/systems/5/scores/0");
    assertThat(bleu.at("/by_seed/1").asDouble())
        .isEqualTo(
            Plugins.defaultContext()
                .registry()
                .get(Metric.class, "bleu")
                .score(translations, List.of(Files.readAllLines(directory.resolve("test.t")))));
    assertThat(bleu.path("score").asDouble())
        .isCloseTo(
            (bleu.at("/by_seed/0").asDouble() + bleu.at("/by_seed/1").asDouble()) / 2,
            within(1e-9));
    assertThat(bleu.path("p_value").asDouble(-1)).isBetween(0.0, 1.0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "[grid];aligners = ['ibm1']|unknown key 'aligners'",
        "[grid];aligner = ['ibm1', 'ibm9']|no aligner named 'ibm9'",
        "[grid];aligner = []|at least one value",
        "[grid];tuner = [['mira', 'pro']]|tuner takes one value",
        "seeds = [1, 1]|without duplicates",
        "seeds = ['a']|a list of integers",
        "metrics = ['blue']|no metric named 'blue'"
      })
  void anInvalidGridIsRejectedBeforeTraining(String lines, String message) {
    assertThatThrownBy(() -> createExperiment(lines.replace(';', '\n')))
        .isInstanceOf(TolkException.class)
        .hasMessageContainingAll("grid.toml", message);
  }

  @Test
  void aNonEmptyDirectoryIsRejected() {
    assertThatThrownBy(() -> createExperiment("").run(directory))
        .hasMessageContaining("holds other files");
    assertThat(directory.resolve("stages")).doesNotExist();
  }

  @Test
  void theReportWorksInABrowser() {
    ChromeDriver browser = Chromium.start();
    try {
      browser.get(directory.resolve("out").resolve(Experiment.REPORT).toUri().toString());
      List<WebElement> rows = browser.findElements(By.cssSelector("#scores tbody tr"));
      assertThat(rows).hasSize(8);
      assertThat(rows.get(7).getText())
          .contains(
              "ibm1 witten-bell pro",
              Report.formatNumber(results.systems().get(7).scores().get(0).score(), 2) + " ±",
              "p = ");
      assertThat(browser.findElement(By.id("stages")).getText())
          .containsPattern("links 2× [\\d.]+ s, [1-9]\\d* MB");
      assertThat(browser.findElements(By.cssSelector("#tuning polyline"))).hasSize(16);
      assertThat(browser.findElements(By.cssSelector("#lengths circle")))
          .hasSize(8 * results.lengths().size())
          .allMatch(WebElement::isDisplayed);

      WebElement last = browser.findElement(By.cssSelector("details:last-of-type"));
      assertThat(last.getText()).doesNotContain("reference");
      last.findElement(By.tagName("summary")).click();
      assertThat(last.getText()).contains("reference", MARKUP);
      assertThat(browser.findElements(By.cssSelector("script, img, link, [src], [href]")))
          .isEmpty();
      assertThat(browser.manage().logs().get("browser").getAll()).isEmpty();

      browser.manage().window().setSize(new Dimension(500, 800));
      assertThat(browser.executeScript("return document.documentElement.scrollWidth <= innerWidth"))
          .isEqualTo(true);
    } finally {
      browser.quit();
    }
  }
}
