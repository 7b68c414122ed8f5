package org.tolkmt.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.tolkmt.api.TolkException;
import org.tolkmt.core.Parallel;
import org.tolkmt.core.corpus.WhiteSpace;
import org.tolkmt.core.io.LineReader;
import org.tolkmt.pipeline.TranslationSystem;

/// Compares the server with the command line and the library. The clients run in this process.
final class ServerLoad {
  private static final int THREADS = 2;
  private static final int CLIENT_COUNT = 64;
  private static final int SENTENCE_LENGTH = 25;
  private static final int PASS_COUNT = 8;
  private static final int SAMPLE_COUNT = 5;

  private final ProcessTimer timer;
  private final Path model;
  private final Path text;
  private final List<String> lines;

  ServerLoad(ProcessTimer timer, Path model, Path text) {
    this.timer = timer;
    this.model = model;
    this.text = text;
    lines = LineReader.readAll(text, UTF_8);
  }

  void run(int seconds) throws IOException, InterruptedException {
    ProcessTimer.TimedRun command =
        timer.runTolk("translate", "--model", model, "--threads", THREADS, "--quiet", text);
    List<String> expected = command.lines();
    try (TranslationSystem system = TranslationSystem.load(model)) {
      long start = System.nanoTime();
      Process server =
          new ProcessBuilder(
                  ProcessTimer.getLauncher(),
                  "serve",
                  "--model",
                  model.toString(),
                  "--port",
                  "0",
                  "--threads",
                  "" + THREADS)
              .redirectError(timer.resolve("server-log").toFile())
              .start();
      try {
        int port =
            URI.create(server.inputReader(UTF_8).readLine().replace("Listening on ", "")).getPort();
        Supplier<RawClient> clients =
            () -> new RawClient(port, system.sourceLanguage(), system.targetLanguage());
        Parallel.forEachWith(
            4 * THREADS,
            lines.size(),
            () -> {
              RawClient client = clients.get();
              return line ->
                  require(
                      client.translate(lines.get(line)).equals(expected.get(line)),
                      "unexpected translation of line " + line);
            });
        double serverSeconds = (System.nanoTime() - start) / 1e9;
        ProcessTimer.printHeader(lines.size() + " lines, start included", "Time", "Throughput");
        ProcessTimer.printRow("`tolk translate` | %.1f s | 100%%", command.seconds());
        ProcessTimer.printRow(
            "`tolk serve`, a line in each request | %.1f s | %.0f%%",
            serverSeconds, 100 * command.seconds() / serverSeconds);
        measureLatency(system, clients.get());
        runSoakTest(server, clients, expected, seconds);
      } finally {
        server.destroy();
        server.waitFor();
      }
    }
  }

  private static void require(boolean condition, String message) {
    if (!condition) {
      throw new TolkException(message);
    }
  }

  private void measureLatency(TranslationSystem system, RawClient client) {
    List<String> sentences =
        lines.stream()
            .filter(line -> Math.abs(WhiteSpace.split(line).size() - SENTENCE_LENGTH) <= 1)
            .limit(100)
            .toList();
    double library = 0;
    double server = 0;
    // All passes but the last are for warming up.
    for (int pass = 0; pass < PASS_COUNT; pass++) {
      library = measureMedianMillis(sentences, system::translate);
      server = measureMedianMillis(sentences, client::translate);
    }
    ProcessTimer.printHeader(
        "A warm sentence of 24 to 26 words, median of " + sentences.size(), "Time", "Ratio");
    ProcessTimer.printRow("The library | %.1f ms | 1", library);
    ProcessTimer.printRow("The server | %.1f ms | %.2f", server, server / library);
  }

  private static double measureMedianMillis(List<String> sentences, Consumer<String> translator) {
    long[] nanos = new long[sentences.size()];
    for (int k = 0; k < nanos.length; k++) {
      long start = System.nanoTime();
      translator.accept(sentences.get(k));
      nanos[k] = System.nanoTime() - start;
    }
    Arrays.sort(nanos);
    return nanos[nanos.length / 2] / 1e6;
  }

  /// Sends valid and invalid requests for `seconds`, and fails on the first unexpected response.
  private void runSoakTest(
      Process server, Supplier<RawClient> clients, List<String> expected, int seconds)
      throws IOException, InterruptedException {
    LongAdder validCount = new LongAdder();
    LongAdder invalidCount = new LongAdder();
    long end = System.nanoTime() + seconds * 1_000_000_000L;
    IntConsumer user =
        seed -> {
          Random random = new Random(seed);
          RawClient client = clients.get();
          while (System.nanoTime() < end) {
            int line = random.nextInt(lines.size());
            if (random.nextInt(10) == 0) {
              clients.get().sendInvalidRequest(lines.get(line), random);
              invalidCount.increment();
            } else {
              require(
                  client.translate(lines.get(line)).equals(expected.get(line)),
                  "unexpected translation of line " + line);
              validCount.increment();
            }
          }
        };
    CompletableFuture<Void> load =
        CompletableFuture.runAsync(
            () -> Parallel.forEach(CLIENT_COUNT, CLIENT_COUNT, user),
            job -> new Thread(job).start());
    ProcessTimer.printHeader(
        CLIENT_COUNT + " clients, after",
        "Right answers",
        "Bad requests",
        "Resident, mapped files aside");
    for (int sample = 1; sample <= SAMPLE_COUNT && !load.isCompletedExceptionally(); sample++) {
      Thread.sleep(seconds * 1000L / SAMPLE_COUNT);
      String status = Files.readString(Path.of("/proc", "" + server.pid(), "status"));
      long kilobytes = Long.parseLong(status.replaceFirst("(?s).*RssAnon:\\s*(\\d+).*", "$1"));
      ProcessTimer.printRow(
          "%d s | %d | %d | %d MB",
          sample * seconds / SAMPLE_COUNT, validCount.sum(), invalidCount.sum(), kilobytes / 1024);
    }
    load.join();
    require(
        !clients.get().fetchMetrics().contains("status=\"5"),
        "the server counted a status of 500 or more");
    require(Files.size(timer.resolve("server-log")) == 0, "the server's error log is not empty");
  }
}
