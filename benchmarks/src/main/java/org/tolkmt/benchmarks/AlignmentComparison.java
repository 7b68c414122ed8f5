package org.tolkmt.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tolkmt.align.AlignmentAccuracy;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.align.Link;
import org.tolkmt.benchmarks.ProcessTimer.TimedRun;
import org.tolkmt.core.corpus.Pharaoh;
import org.tolkmt.core.corpus.WhiteSpace;
import org.tolkmt.core.io.LineReader;
import org.tolkmt.pipeline.ParallelText;

/// Compares the time, memory and alignment error rate (AER) of Tolk's aligners and their peers. The
/// corpus is lowercased, and the gold-aligned pairs are appended to it.
final class AlignmentComparison {
  private static final List<String> SYMMETRIZERS =
      List.of("intersect", "grow-diag", "grow-diag-final-and");
  private static final int THREADS = 2;

  private final ProcessTimer timer;
  private final Path source;
  private final Path target;
  private final List<String> gold;

  /// Writes the corpus: the first `pairCount` pairs with the path prefix `training`, then the test
  /// pairs. `gold` is named `NAME.SRC-TGT.gold`, and is in the same directory as the test pairs.
  AlignmentComparison(ProcessTimer timer, Path gold, Path training, int pairCount)
      throws IOException {
    this.timer = timer;
    this.gold = LineReader.readAll(gold, UTF_8);
    Matcher name = Pattern.compile("(.*)\\.(\\w+)-(\\w+)\\.gold").matcher(gold.toString());
    if (!name.matches()) {
      throw new TolkException(gold + ": expected a file name of the form NAME.SRC-TGT.gold");
    }
    source = writeCorpusSide(training, pairCount, Path.of(name.group(1)), name.group(2));
    target = writeCorpusSide(training, pairCount, Path.of(name.group(1)), name.group(3));
  }

  private Path writeCorpusSide(Path training, int pairCount, Path test, String language)
      throws IOException {
    Stream<String> trainingLines =
        pairCount == 0
            ? Stream.of()
            : LineReader.readAll(ParallelText.find(training, language), UTF_8).stream()
                .limit(pairCount);
    return timer.write(
        language,
        Stream.concat(
                trainingLines,
                LineReader.readAll(ParallelText.find(test, language), UTF_8).stream())
            .map(line -> line.toLowerCase(Locale.ROOT))
            .toList());
  }

  /// Prints a row for each of `aligners`: `eflomal`, `fast_align`, `mgiza:MODEL` or a Tolk aligner.
  void run(List<String> aligners) throws IOException {
    Mgiza mgiza = new Mgiza(timer, source, target, THREADS);
    ProcessTimer.printHeader("Aligner", "Time", "Memory", "AER");
    for (String aligner : aligners) {
      if (aligner.equals("eflomal")) {
        runEflomal();
      } else if (aligner.equals("fast_align")) {
        runFastAlign();
      } else if (aligner.startsWith("mgiza:")) {
        Mgiza.Run run = mgiza.run(aligner.substring("mgiza:".length()));
        printPeerRow(aligner, run.seconds(), run.megabytes(), run.forward(), run.reverse());
      } else {
        runTolk(aligner);
      }
    }
  }

  /// A `name` of the form `NAME/SYMMETRIZER` overrides the aligner's default symmetrizer.
  private void runTolk(String name) throws IOException {
    List<Object> arguments =
        new ArrayList<>(List.of("align", source, target, "--threads", THREADS, "--aligner"));
    arguments.addAll(List.of(name.replace("/", "/--symmetrize/").split("/")));
    TimedRun run = timer.runTolk(arguments.toArray());
    ProcessTimer.printRow(
        "%s | %.1f s | %.0f MB | %.2f",
        name, run.seconds(), run.megabytes(), computeErrorRate(run.lines()));
  }

  private void runEflomal() throws IOException {
    TimedRun run =
        timer.runPeer(
            null,
            ProcessTimer.getEnvironmentPath("PEERS_PY").resolve("eflomal-align"),
            "--overwrite",
            "-s",
            source,
            "-t",
            target,
            "-f",
            timer.resolve("forward"),
            "-r",
            timer.resolve("reverse"));
    printPeerRow(
        "eflomal",
        run.seconds(),
        run.megabytes(),
        timer.resolve("forward"),
        timer.resolve("reverse"));
  }

  private void runFastAlign() throws IOException {
    ParallelText text = ParallelText.read(source, target, UTF_8);
    Path joined =
        timer.write(
            "joined",
            IntStream.range(0, text.size())
                .mapToObj(i -> text.source().get(i) + " ||| " + text.target().get(i))
                .toList());
    TimedRun forward = timer.runPeer(null, getFastAlignTool("fast_align"), "-i", joined, "-dov");
    TimedRun reverse =
        timer.runPeer(null, getFastAlignTool("fast_align"), "-i", joined, "-dov", "-r");
    printPeerRow(
        "fast_align",
        forward.seconds() + reverse.seconds(),
        Math.max(forward.megabytes(), reverse.megabytes()),
        forward.output(),
        reverse.output());
  }

  private static Path getFastAlignTool(String name) {
    return ProcessTimer.getEnvironmentPath("PEERS").resolve("fast_align/build").resolve(name);
  }

  /** A peer's symmetrisation is not timed. */
  private void printPeerRow(
      String name, double seconds, double megabytes, Path forward, Path reverse)
      throws IOException {
    Path lastForward =
        timer.write("last.forward", getGoldPairLines(LineReader.readAll(forward, UTF_8)));
    Path lastReverse =
        timer.write("last.reverse", getGoldPairLines(LineReader.readAll(reverse, UTF_8)));
    StringJoiner rates = new StringJoiner(", ");
    for (String symmetrizer : SYMMETRIZERS) {
      List<String> links =
          timer
              .runPeer(
                  null,
                  getFastAlignTool("atools"),
                  "-i",
                  lastForward,
                  "-j",
                  lastReverse,
                  "-c",
                  symmetrizer)
              .lines();
      rates.add(String.format(Locale.ROOT, "%.2f %s", computeErrorRate(links), symmetrizer));
    }
    ProcessTimer.printRow("%s | %.1f s | %.0f MB | %s", name, seconds, megabytes, rates);
  }

  private List<String> getGoldPairLines(List<String> lines) {
    return lines.subList(lines.size() - gold.size(), lines.size());
  }

  private double computeErrorRate(List<String> lines) {
    AlignmentAccuracy accuracy = new AlignmentAccuracy();
    for (int i = 0; i < gold.size(); i++) {
      int[] links =
          Pharaoh.parse(
              WhiteSpace.split(getGoldPairLines(lines).get(i)), Link.MAX_LENGTH, Link.MAX_LENGTH);
      accuracy.add(links, gold.get(i), Link.MAX_LENGTH, Link.MAX_LENGTH);
    }
    return accuracy.getErrorRate();
  }
}
