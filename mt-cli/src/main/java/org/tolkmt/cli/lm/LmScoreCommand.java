package org.tolkmt.cli.lm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.tolkmt.api.Context;
import org.tolkmt.api.TolkException;
import org.tolkmt.cli.base.Output;
import org.tolkmt.cli.base.SparkOption;
import org.tolkmt.core.ProcessLocal;
import org.tolkmt.core.Workers;
import org.tolkmt.core.io.Decimals;
import org.tolkmt.core.io.LineBatches;
import org.tolkmt.core.io.LineReader;
import org.tolkmt.core.store.ByteWriter;
import org.tolkmt.lm.LineScorer;
import org.tolkmt.lm.TextScore;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** The commands that stream a text through a language model. */
abstract class LmScoreCommand extends LmQueryCommand {
  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "TEXT",
      description = "One sentence per line (default: standard input).")
  private @Nullable Path text;

  @Mixin final SparkOption spark = new SparkOption();

  private TextScore total = TextScore.ZERO;
  private long outputLineCount;

  private record ScoredBatch(List<String> output, List<TextScore> scores) implements Serializable {}

  /// Appends the output lines for one input line to `output`.
  @FunctionalInterface
  interface Reporter extends Serializable {
    void report(String line, TextScore score, List<String> output);
  }

  abstract Reporter createReporter();

  /// Reports the totals at the end of `input`, for which `outputLineCount` lines were written.
  abstract void summarize(TextScore total, LineReader input, long outputLineCount);

  @Override
  final void run(ProcessLocal<LoadedModel> loaded, Context context) {
    ProcessLocal<LineScorer> scorer =
        new ProcessLocal<>(() -> new LineScorer(loaded.get().model(), loaded.get().tokenizer()));
    Reporter reporter = createReporter();
    ArpaDetector.rejectArpa(text, getEncoding());
    try (LineReader lines = openInput(text)) {
      print(out ->
          Workers.stream(
              "Scoring",
              new LineBatches(lines),
              4,
              batch -> score(scorer.get(), reporter, batch.lines()),
              scored -> write(scored, out),
              context));
      summarize(total, lines, outputLineCount);
    }
  }

  private static ScoredBatch score(LineScorer scorer, Reporter reporter, List<String> lines) {
    ScoredBatch scored = new ScoredBatch(new ArrayList<>(), scorer.score(lines));
    for (int i = 0; i < lines.size(); i++) {
      reporter.report(lines.get(i), scored.scores.get(i), scored.output);
    }
    return scored;
  }

  private void write(ScoredBatch scored, Output out) {
    scored.scores.forEach(score -> total = total.plus(score));
    outputLineCount += scored.output.size();
    scored.output.forEach(out::writeLine);
    out.flush();
  }

  @Command(
      name = "score",
      description = "Writes each line's log10 probability, and the perplexity to standard error.",
      footer = "%nExample:%n  tolk lm score en.lm test.en > scores")
  static final class Score extends LmScoreCommand {
    private static final int DIGITS = 8;

    @Option(names = "--json", description = "Write only the perplexity, as a JSON object.")
    private boolean json;

    @Override
    Reporter createReporter() {
      return json
          ? (line, score, output) -> {}
          : (line, score, output) -> {
            ByteWriter digits = new ByteWriter();
            Decimals.write(score.log10(), DIGITS, digits);
            output.add(new String(digits.array(), 0, digits.size(), UTF_8));
          };
    }

    @Override
    void summarize(TextScore total, LineReader input, long outputLineCount) {
      if (total.tokens() == 0) {
        throw new TolkException(input.getName() + ": empty; there is nothing to score");
      }
      if (json) {
        ObjectNode result =
            JsonNodeFactory.instance
                .objectNode()
                .put("perplexity", total.perplexity())
                .put("perplexity_without_oov", total.perplexityWithoutUnknown())
                .put("tokens", total.tokens())
                .put("oov", total.unknown());
        print(out -> out.writeLine(result.toString()));
      } else {
        getConsole()
            .err()
            .printf(
                Locale.ROOT,
                "perplexity %.4f, or %.4f without the %d unknown words among %d tokens%n",
                total.perplexity(),
                total.perplexityWithoutUnknown(),
                total.unknown(),
                total.tokens());
      }
    }
  }

  @Command(
      name = "filter",
      description =
          "Keeps the lines whose perplexity, including unknown words, is below a threshold.",
      footer = "%nExample:%n  tolk lm filter en.lm crawl.en --max-perplexity 500 > clean.en")
  static final class Filter extends LmScoreCommand {
    private double limit;

    @Option(
        names = "--max-perplexity",
        required = true,
        paramLabel = "LIMIT",
        description = "The exclusive perplexity threshold.")
    void limit(double limit) {
      this.limit = limit;
    }

    @Override
    Reporter createReporter() {
      double threshold = limit;
      return (line, score, output) -> {
        if (score.perplexity() < threshold) {
          output.add(line);
        }
      };
    }

    @Override
    void summarize(TextScore total, LineReader input, long outputLineCount) {
      LoggerFactory.getLogger(Filter.class)
          .info(
              "Kept {} of the {} lines of {}",
              outputLineCount,
              input.getLineNumber(),
              input.getName());
    }
  }
}
