package org.tolkmt.cli.lm;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.Context;
import org.tolkmt.api.UsageException;
import org.tolkmt.api.text.Tokenizer;
import org.tolkmt.core.Parallel;
import org.tolkmt.core.ProcessLocal;
import org.tolkmt.lm.Generator;
import org.tolkmt.lm.NgramModel;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "generate",
    description = "Completes a sentence prefix, or lists the most probable next words.",
    footer =
        "%nExamples:%n  tolk lm generate en.lm 'the house' --next 5%n  tolk lm generate en.lm 'the house' --temperature 1 --count 3 --seed 7")
final class LmGenerateCommand extends LmQueryCommand {
  @Parameters(
      index = "1..*",
      paramLabel = "PREFIX",
      description = "The first words (default: none).")
  private List<String> prefix = new ArrayList<>();

  @Option(
      names = "--next",
      paramLabel = "N",
      description =
          "List the N most probable next words, each with a tab and its probability. </s> ends the sentence.")
  private @Nullable Integer predictionCount;

  @Option(
      names = "--temperature",
      paramLabel = "T",
      description = "Sampling temperature: 0 is greedy, and 1 samples from the model (default: 0).")
  private double temperature;

  @Option(names = "--count", paramLabel = "N", description = "Number of sentences (default: 1).")
  private int sentenceCount = 1;

  @Option(
      names = "--max-length",
      paramLabel = "N",
      description = "Maximum number of generated tokens (default: 100).")
  private int maxLength = 100;

  @Override
  void run(ProcessLocal<LoadedModel> loaded, Context context) {
    NgramModel model = loaded.get().model();
    Tokenizer tokenizer = loaded.get().tokenizer();
    if (sentenceCount < 1 || maxLength < 1 || (predictionCount != null && predictionCount < 1)) {
      throw new UsageException("--next, --count and --max-length must be at least 1");
    }
    Generator generator = new Generator(model);
    List<String> words = tokenizer.tokenizeToStrings(String.join(" ", prefix), Locale.ROOT);
    if (predictionCount != null) {
      List<Generator.Prediction> predictions = generator.predictNextWords(words, predictionCount);
      print(out ->
          predictions.forEach(
              each -> out.formatLine("%s\t%.6g", each.word().orElse("</s>"), each.probability())));
      return;
    }
    SplittableRandom seeds = new SplittableRandom(context.seed());
    print(out ->
        Parallel.stream(
            context.threads(),
            4,
            Stream.generate(seeds::split).limit(sentenceCount).iterator(),
            random ->
                Stream.concat(
                        words.stream(),
                        generator
                            .sampleContinuation(words, maxLength, temperature, random)
                            .stream())
                    .toList(),
            sentence -> out.writeLine(tokenizer.detokenizeStrings(sentence))));
  }
}
