package org.tolkmt.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tolkmt.api.Context;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.UsageException;
import org.tolkmt.api.align.Aligner;
import org.tolkmt.api.tune.Tuner;
import org.tolkmt.api.work.Cluster;
import org.tolkmt.api.work.Parts;
import org.tolkmt.api.work.ShufflePartition;
import org.tolkmt.core.Plugins;
import org.tolkmt.core.Workers;
import org.tolkmt.core.io.LineCollector;
import org.tolkmt.core.io.LineReader;
import org.tolkmt.lm.NgramTrainer;
import org.tolkmt.pipeline.BulkTranslator;
import org.tolkmt.pipeline.ParallelText;
import org.tolkmt.pipeline.Trainer;
import org.tolkmt.pipeline.TranslationSystem;
import org.tolkmt.testkit.Corpora;

/// Results on Spark must be byte-identical to those on local threads.
class SparkClusterTest {
  private static final Context THREADS = Plugins.defaultContext();
  private static final List<String> SOURCE =
      IntStream.range(0, Corpora.getAlignedCorpus().size())
          .mapToObj(pair -> String.join(" ", Corpora.getAlignedCorpus().source().words(pair)))
          .toList();
  private static final List<String> TARGET =
      IntStream.range(0, Corpora.getAlignedCorpus().size())
          .mapToObj(pair -> String.join(" ", Corpora.getAlignedCorpus().target().words(pair)))
          .toList();

  @TempDir static Path remote;
  @TempDir Path directory;
  private static Cluster cluster;
  private static Context spark;

  /// Uses Hadoop's ViewFs to simulate a remote file system, which cannot be memory-mapped.
  @BeforeAll
  static void connect() {
    System.setProperty(
        "spark.hadoop.fs.viewfs.mounttable.far.link./data", remote.toUri().toString());
    System.setProperty("spark.tolk.work", "viewfs://far/data/work");
    cluster = SparkCluster.connect("local[2,2]");
    spark = THREADS.withCluster(cluster);
  }

  @AfterAll
  static void closeAndAssertNoFilesRemain() {
    cluster.close();
    assertThat(remote.resolve("work")).isEmptyDirectory();
    assertThat(cluster.getScratchDirectory()).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 1000})
  void streamsKeepTheirOrder(int size) {
    List<String> results = new ArrayList<>();
    Workers.stream(
        "", IntStream.range(0, size).iterator(), 7, number -> "#" + number, results::add, spark);
    assertThat(results)
        .isEqualTo(IntStream.range(0, size).mapToObj(number -> "#" + number).toList());
  }

  @Test
  void aRetriedTaskCountsOnce() {
    List<Integer> recordCounts = new ArrayList<>();
    List<Integer> sizes = new ArrayList<>();
    List<Parts<ShufflePartition>> outputs =
        Workers.createIndexParts(100, spark)
            .shuffle(
                "",
                new Parts.Layout(2, 21, directory),
                (numbers, writers) -> {
                  int count = 0;
                  for (; numbers.hasNext(); count++) {
                    int number = numbers.next();
                    writers.get(0).send(number % 10, new byte[number], number);
                    writers.get(1).send(20, new byte[1], 1);
                    if (number == 55 && org.apache.spark.TaskContext.get().attemptNumber() == 0) {
                      throw new IllegalStateException("once");
                    }
                  }
                  return count;
                },
                recordCounts::add);
    outputs
        .get(0)
        .zip(outputs.get(1))
        .collect(
            "",
            both -> both.getKey().readAllBytes().length - both.getValue().readAllBytes().length,
            sizes::add);
    assertThat(recordCounts.stream().mapToInt(count -> count).sum()).isEqualTo(100);
    assertThat(sizes)
        .isEqualTo(
            IntStream.range(0, 21)
                .mapToObj(p -> p < 10 ? 450 + 10 * p : p == 20 ? -100 : 0)
                .toList());
  }

  @Test
  void failuresReportTheirCause() {
    assertThatThrownBy(() ->
            Workers.createIndexParts(3, spark)
                .map(
                    "",
                    number -> {
                      throw new TolkException("line 7 is odd");
                    }))
        .hasMessage("line 7 is odd");
    Thread local = Thread.currentThread();
    assertThatThrownBy(() -> Workers.createIndexParts(3, spark).map("", number -> local.getName()))
        .isInstanceOf(TolkException.class)
        .hasMessageStartingWith("java.lang.Thread is not serialisable");
    assertThatThrownBy(
            () -> createTrainer(spark).use(Aligner.class, "ibm4").into(directory.resolve("model")))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("ibm4 cannot be distributed");
    assertThat(directory).isEmptyDirectory();
  }

  private static Trainer createTrainer(Context context) {
    LineCollector source = new LineCollector(context);
    SOURCE.forEach(source::add);
    return TranslationSystem.trainer("de", "en")
        .context(context)
        .train(new ParallelText(source.finish(), TARGET))
        .use(Tuner.class, "none");
  }

  @ParameterizedTest
  @ValueSource(strings = {"classic", "default"})
  void trainingAndTranslatingGiveTheSameBytes(String preset) throws IOException {
    createTrainer(spark).preset(preset).into(directory.resolve("spark")).close();
    TranslationSystem local =
        createTrainer(THREADS).preset(preset).into(directory.resolve("threads"));
    assertThat(hashFiles(directory.resolve("spark")))
        .isEqualTo(hashFiles(directory.resolve("threads")));
    List<String> translations = new ArrayList<>();
    try (BulkTranslator bulk =
        new BulkTranslator(directory.resolve("spark"), system -> system, spark)) {
      bulk.translate(SOURCE.subList(0, 150).iterator(), translations::add);
    }
    assertThat(translations)
        .isEqualTo(SOURCE.stream().limit(150).map(line -> local.translate(line).text()).toList());
  }

  private static Map<String, Integer> hashFiles(Path model) throws IOException {
    Map<String, Integer> contents = new TreeMap<>();
    try (Stream<Path> files = Files.walk(model)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        contents.put(model.relativize(file).toString(), Arrays.hashCode(Files.readAllBytes(file)));
      }
    }
    assertThat(contents).hasSizeGreaterThan(5);
    return contents;
  }

  @ParameterizedTest
  @CsvSource({"1, kneser-ney, 0", "4, katz, 1"})
  void languageModelsAreTheSame(int order, String smoothing, int prune) throws IOException {
    Path text =
        Files.write(
            directory.resolve("text"), Corpora.generateLines(new Random(1), 20_000, "w", 300, 12));
    NgramTrainer trainer =
        new NgramTrainer().order(order).smoothing(smoothing).prune(List.of(0, prune));
    trainer.context(THREADS).train(text, directory.resolve("threads.arpa"));
    trainer.context(spark).train(text, directory.resolve("spark.arpa"));
    assertThat(directory.resolve("spark.arpa"))
        .hasSameBinaryContentAs(directory.resolve("threads.arpa"));
  }

  @Test
  void storesOnlyChangedFiles() throws IOException {
    Path model = Files.createDirectories(remote.resolve("a model/old")).getParent();
    for (String name :
        List.of(
            "a model/old/table",
            "a model/kept",
            "a model/model.toml",
            "text.de",
            "text.en.gz",
            "texts")) {
      Files.writeString(remote.resolve(name), name);
    }
    Path prefix = cluster.fetch("viewfs://far/data/text");
    assertThat(prefix.getParent().toFile().list())
        .containsExactlyInAnyOrder("text.de", "text.en.gz");
    Path copy = cluster.fetch("viewfs://far/data/a model");
    Files.delete(copy.resolve("old/table"));
    Files.move(copy.resolve("old"), copy.resolve("new"));
    Files.writeString(copy.resolve("new/table"), "new");
    Files.writeString(copy.resolve("model.toml"), "changed");
    Files.writeString(model.resolve("kept"), "edited meanwhile");
    Files.writeString(cluster.fetch("viewfs://far/data/no/such/out"), "result");
    cluster.uploadChanges();
    assertThat(model.resolve("old")).doesNotExist();
    assertThat(
            Stream.of("new/table", "model.toml", "kept", "../no/such/out", "../text.de")
                .map(name -> LineReader.readAll(model.resolve(name), UTF_8).get(0)))
        .containsExactly("new", "changed", "edited meanwhile", "result", "text.de");
    assertThat(cluster.fetch("viewfs://far/data//a model/")).isEqualTo(copy);
    assertThatThrownBy(() -> cluster.fetch("viewfs://far/data/a model/model.toml"))
        .hasMessageContaining("is inside another");
    assertThatThrownBy(() -> cluster.fetch("nothing://far/text"))
        .isInstanceOf(TolkException.class)
        .hasMessageContaining("nothing://far/text");
  }

  @Test
  void aResultThatCannotBeStoredIsKept() throws IOException {
    org.apache.hadoop.conf.Configuration settings = new org.apache.hadoop.conf.Configuration();
    settings.set("fs.viewfs.mounttable.other.link./data", directory.toUri().toString());
    RemoteFileCache remoteFiles = new RemoteFileCache(settings, directory);
    Files.writeString(remoteFiles.fetch("viewfs://other/data/blocked/out"), "hours of work");
    Files.writeString(directory.resolve("blocked"), "a file in the way");
    String message = catchThrowable(remoteFiles::store).getMessage();
    Path kept = Path.of(message.substring(message.indexOf("kept in ") + "kept in ".length()));
    assertThat(Files.move(kept, directory.resolve("kept"))).hasContent("hours of work");
    Files.delete(kept.getParent());
  }

  /** Hadoop's local file system rejects such a name with an unchecked exception. */
  @Test
  void aResultWithAColonInItsNameIsNotLost() throws IOException {
    org.apache.hadoop.conf.Configuration settings = new org.apache.hadoop.conf.Configuration();
    settings.set("fs.viewfs.mounttable.colon.link./data", directory.toUri().toString());
    RemoteFileCache remoteFiles = new RemoteFileCache(settings, directory);
    Files.writeString(remoteFiles.fetch("viewfs://colon/data/12:30"), "hours of work");
    String message = catchThrowable(remoteFiles::store).getMessage();
    Path kept = Path.of(message.substring(message.indexOf("kept in ") + "kept in ".length()));
    assertThat(kept).hasContent("hours of work");
    Files.delete(kept);
    Files.delete(kept.getParent());
  }

  @Test
  void executorsSeeCurrentFileContentAndDevicesAreRejected() throws IOException {
    Path file = directory.resolve("terms");
    List<String> seen = new ArrayList<>();
    for (String text : List.of("first", "the second")) {
      Files.writeString(file, text);
      Workers.createIndexParts(1, spark)
          .collect("", index -> LineReader.readAll(file, UTF_8).get(0), seen::add);
    }
    assertThat(seen).containsExactly("first", "the second");
    Path stream = Path.of("/dev/null");
    assertThatThrownBy(() -> Workers.createIndexParts(1, spark).map("", index -> stream.toString()))
        .hasMessageContaining("can be read only once");
  }
}
