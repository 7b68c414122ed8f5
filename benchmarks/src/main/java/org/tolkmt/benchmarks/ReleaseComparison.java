package org.tolkmt.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.tolkmt.core.corpus.WhiteSpace;
import org.tolkmt.core.io.LineReader;
import org.tolkmt.pipeline.ParallelText;

/// Times this build and another one alternately, on the same commands.
final class ReleaseComparison {
  private static final int START_UP_RUN_COUNT = 11;

  /// A command line, in which `@` marks a file of the build's own directory.
  ///
  /// @param output the file that is deleted before each run, so that nothing is reused
  private record Job(String command, String output, int runCount) {}

  private final ProcessTimer timer;
  private final List<String> launchers;

  ReleaseComparison(ProcessTimer timer, Path otherLauncher) {
    this.timer = timer;
    launchers = List.of(otherLauncher.toString(), ProcessTimer.getLauncher());
  }

  /// Prints the median times on the corpus in `data`, which has `train`, `dev` and `test` sets.
  void run(Path data, String source, String target, int runCount) throws IOException {
    for (String language : List.of(source, target)) {
      copyInputs(data, language);
    }
    String train = "train --src SRC --tgt TGT --train @train --dev @dev";
    List<Job> jobs =
        List.of(
            new Job(train + " --model @model", "model", runCount),
            new Job(train + " --preset classic --model @classic", "classic", runCount),
            new Job("translate --model @model @test.SRC", "", runCount),
            new Job("translate --model @classic @test.SRC", "", runCount),
            new Job("align @train.SRC @train.TGT", "", runCount),
            new Job("align @train.SRC @train.TGT --aligner diagonal", "", runCount),
            new Job("lm train @train.TGT --output @lm.arpa", "lm.arpa", runCount),
            new Job("lm train @train.TGT --output @lm", "lm", runCount),
            new Job("lm score @lm @train.TGT", "", runCount),
            new Job("translate --model @model @one.SRC", "", START_UP_RUN_COUNT),
            new Job("lm score @lm @ten.TGT", "", START_UP_RUN_COUNT),
            new Job("score --ref @ten.TGT @ten.SRC", "", START_UP_RUN_COUNT));
    ProcessTimer.printHeader("Command", "Other build", "This build", "Ratio");
    for (Job job : jobs) {
      String command = job.command().replace("SRC", source).replace("TGT", target);
      double[][] seconds = new double[launchers.size()][job.runCount()];
      for (int run = 0; run < job.runCount(); run++) {
        for (int build = 0; build < launchers.size(); build++) {
          seconds[build][run] = timeCommand(build, command, job.output());
        }
      }
      double other = getMedian(seconds[0]);
      double current = getMedian(seconds[1]);
      ProcessTimer.printRow(
          "`%s` | %.2f s | %.2f s | %.2fx",
          command.replace("@", ""), other, current, other / current);
    }
  }

  private void copyInputs(Path data, String language) throws IOException {
    for (int build = 0; build < launchers.size(); build++) {
      for (String set : List.of("train", "dev", "test")) {
        List<String> lines =
            LineReader.readAll(ParallelText.find(data.resolve(set), language), UTF_8);
        timer.write(build + "/" + set + "." + language, lines);
        if (set.equals("test")) {
          timer.write(build + "/one." + language, lines.subList(0, 1));
          timer.write(build + "/ten." + language, lines.subList(0, 10));
        }
      }
    }
  }

  private double timeCommand(int build, String command, String output) throws IOException {
    Path directory = timer.resolve(String.valueOf(build));
    if (!output.isEmpty() && Files.exists(directory.resolve(output))) {
      PathUtils.delete(directory.resolve(output));
    }
    Object[] arguments =
        WhiteSpace.split(command).stream()
            .map(word -> word.startsWith("@") ? directory.resolve(word.substring(1)) : word)
            .toArray();
    return timer.timeProcess(List.of(launchers.get(build)), null, arguments).seconds();
  }

  private static double getMedian(double[] values) {
    return Arrays.stream(values).sorted().toArray()[values.length / 2];
  }
}
