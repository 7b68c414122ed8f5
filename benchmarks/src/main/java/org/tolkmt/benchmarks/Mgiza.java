package org.tolkmt.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.tolkmt.align.GizaReader;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.align.Link;
import org.tolkmt.benchmarks.ProcessTimer.TimedRun;
import org.tolkmt.core.corpus.Pharaoh;
import org.tolkmt.core.corpus.WhiteSpace;
import org.tolkmt.core.io.LineReader;

/// Runs MGIZA with the options of Moses' training script, up to a given alignment model.
final class Mgiza {
  private static final List<String> MODELS = List.of("ibm1", "ibm2", "hmm", "ibm3", "ibm4");
  private static final Pattern PAIR_NUMBER = Pattern.compile("# Sentence pair \\((\\d+)\\).*");

  private final ProcessTimer timer;
  private final Path source;
  private final Path target;
  private final int threads;

  /** The runs that make word classes and input files, which all the models share. */
  private final List<TimedRun> preparation = new ArrayList<>();

  /// The total time and peak memory of both directions, including preparation, and the alignment
  /// file of each direction.
  record Run(double seconds, double megabytes, Path forward, Path reverse) {}

  Mgiza(ProcessTimer timer, Path source, Path target, int threads) {
    this.timer = timer;
    this.source = source;
    this.target = target;
    this.threads = threads;
  }

  Run run(String model) throws IOException {
    if (!MODELS.contains(model)) {
      throw new TolkException("unknown MGIZA model " + model + "; expected one of " + MODELS);
    }
    if (preparation.isEmpty()) {
      prepare();
    }
    List<TimedRun> runs = new ArrayList<>(preparation);
    runs.add(train(model, source, target));
    runs.add(train(model, target, source));
    return new Run(
        runs.stream().mapToDouble(TimedRun::seconds).sum(),
        runs.stream().mapToDouble(TimedRun::megabytes).max().orElseThrow(),
        mergeAlignments(model, source, false),
        mergeAlignments(model, target, true));
  }

  /// Builds the input files. The tools are single-threaded, so both sides run concurrently.
  private void prepare() throws IOException {
    preparation.add(timer.runPeer(null, getTool("plain2snt"), source, target));
    for (String command :
        List.of(
            "\"$0/mkcls\" -c50 -n2 -p\"$1\" -V\"$1.vcb.classes\" opt",
            "\"$0/snt2cooc\" \"$1.cooc\" \"$1.vcb\" \"$2.vcb\" \"$1_${2##*/}.snt\"")) {
      String both =
          "side() { %s; }; side \"$1\" \"$2\" & side \"$2\" \"$1\" && wait $!".formatted(command);
      preparation.add(timer.runPeer(null, "bash", "-c", both, getTool(""), source, target));
    }
  }

  private TimedRun train(String model, Path from, Path to) throws IOException {
    int lastModelIndex = MODELS.indexOf(model);
    String options =
        "-m1 5 -m2 %d -mh %d -m3 %d -m4 %d -model4smoothfactor 0.4 -nsmooth 4 -p0 0.999 -onlyaldumps 1 -ncpus %d "
                .formatted(
                    lastModelIndex == 1 ? 5 : 0,
                    lastModelIndex >= 2 ? 5 : 0,
                    lastModelIndex >= 3 ? 3 : 0,
                    lastModelIndex == 4 ? 3 : 0,
                    threads)
            + (lastModelIndex >= 3
                ? "-nodumps 1"
                : List.of("-t1 5", "-t2 5", "-th 5").get(lastModelIndex));
    List<Object> command = new ArrayList<>(List.of(getTool("mgiza")));
    command.addAll(WhiteSpace.split(options));
    command.addAll(
        List.of("-s", from + ".vcb", "-t", to + ".vcb", "-coocurrencefile", from + ".cooc"));
    command.addAll(List.of("-c", from + "_" + to.getFileName() + ".snt", "-o", from + "." + model));
    return timer.runPeer(null, command.toArray());
  }

  /// Merges MGIZA's per-thread output files into one Pharaoh file, ordered by sentence pair.
  private Path mergeAlignments(String model, Path from, boolean reversed) throws IOException {
    String name = from.getFileName() + "." + model;
    SortedMap<Integer, String> byPair = new TreeMap<>();
    try (DirectoryStream<Path> parts = Files.newDirectoryStream(timer.resolve(""), name + ".A*")) {
      for (Path part : parts) {
        List<String> lines = LineReader.readAll(part, UTF_8);
        try (GizaReader pairs = new GizaReader(LineReader.open(part, UTF_8))) {
          for (int line = 0; pairs.hasNext(); line += 3) {
            IntStream links = IntStream.of(pairs.next().links());
            byPair.put(
                Integer.valueOf(PAIR_NUMBER.matcher(lines.get(line)).replaceFirst("$1")),
                Pharaoh.format(
                    links
                        .map(link ->
                            reversed
                                ? Link.of(
                                    /* source= */ Link.target(link),
                                    /* target= */ Link.source(link))
                                : link)
                        .toArray()));
          }
        }
      }
    }
    return timer.write("links." + name, List.copyOf(byPair.values()));
  }

  private static Path getTool(String name) {
    return ProcessTimer.getEnvironmentPath("PEERS")
        .resolve("mgiza/mgizapp/build/bin")
        .resolve(name);
  }
}
