package org.tolkmt.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.tolkmt.core.corpus.WhiteSpace;
import org.tolkmt.core.io.LineReader;
import org.tolkmt.pipeline.ParallelText;

/// Times every command that reads text, on a tenth of a corpus and on all of it.
final class CommandTimes {
  /// Run in this order, because later commands read the output of earlier ones. `@NAME` is a file
  /// in the work directory, and a trailing `:NAME` saves standard output to that file.
  private static final List<String> COMMANDS =
      List.of(
          "text tokenize @c.SRC :tok.SRC",
          "text tokenize @c.TGT :tok.TGT",
          "text detokenize @tok.TGT",
          "text truecase @tok.TGT",
          "text detruecase @tok.TGT",
          "text clean @c.SRC @c.TGT @clean.SRC @clean.TGT",
          "text bpe --learn 10000 @tok.TGT :codes",
          "text bpe --codes @codes @tok.TGT",
          "align @tok.SRC @tok.TGT --save @aligner :links",
          "align @tok.SRC @tok.TGT --load @aligner",
          "align-sentences @c.SRC @c.TGT",
          "phrases @tok.SRC @tok.TGT @links --table @table",
          "lm train @tok.TGT --output @lm.arpa",
          "lm convert @lm.arpa --output @lm",
          "lm train @tok.SRC --order 3 --output @other.lm",
          "lm mix @lm @other.lm --output @mixed.lm",
          "lm score @lm @tok.TGT",
          "lm filter @lm @tok.TGT --max-perplexity 50",
          "lm generate @lm --temperature 1 --count 100",
          "train --src SRC --tgt TGT --train @c --preset classic --tuner none --model @model",
          "tune --model @model --dev @hundredth",
          "translate --model @model @hundredth.SRC",
          "score --ref @c.TGT @tok.TGT --metric bleu,chrf,ter",
          "export --model @model @moses",
          "import @moses/moses.ini --model @imported");

  private static final int SMALL_DIVISOR = 10;
  private static final int HELD_OUT_DIVISOR = 100;

  private CommandTimes() {}

  static void run(ProcessTimer timer, Path data, String source, String target) throws IOException {
    for (String language : List.of(source, target)) {
      List<String> lines = LineReader.readAll(ParallelText.find(data, language), UTF_8);
      for (String size : List.of("small", "large")) {
        int count = size.equals("small") ? lines.size() / SMALL_DIVISOR : lines.size();
        timer.write(size + "/hundredth." + language, lines.subList(0, count / HELD_OUT_DIVISOR));
        timer.write(size + "/c." + language, lines.subList(count / HELD_OUT_DIVISOR, count));
      }
    }
    ProcessTimer.printHeader("Command", "A tenth", "All", "Growth", "Resident, all");
    for (String template : COMMANDS) {
      String command = template.replace("SRC", source).replace("TGT", target);
      ProcessTimer.TimedRun small = timeCommand(timer, command, "small/");
      ProcessTimer.TimedRun large = timeCommand(timer, command, "large/");
      ProcessTimer.printRow(
          "`%s` | %.1f s | %.1f s | %.1fx | %.0f MB",
          command.replaceAll("@| :.*", ""),
          small.seconds(),
          large.seconds(),
          large.seconds() / small.seconds(),
          large.megabytes());
    }
  }

  private static ProcessTimer.TimedRun timeCommand(
      ProcessTimer timer, String command, String directory) throws IOException {
    String[] parts = command.split(" :", -1);
    ProcessTimer.TimedRun timed =
        timer.runTolk(
            WhiteSpace.split(parts[0]).stream()
                .map(word ->
                    word.startsWith("@") ? timer.resolve(directory + word.substring(1)) : word)
                .toArray());
    if (parts.length > 1) {
      Files.copy(timed.output(), timer.resolve(directory + parts[1]));
    }
    return timed;
  }
}
