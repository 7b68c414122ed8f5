package org.tolkmt.lm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.tolkmt.api.Context;
import org.tolkmt.api.lm.LanguageModel;
import org.tolkmt.core.Plugins;
import org.tolkmt.core.corpus.WhiteSpace;
import org.tolkmt.lm.ngram.WordIds;
import org.tolkmt.testkit.Corpora;

/// Trains and converts test models in a directory.
final class Models {
  static final Context CONTEXT = Plugins.defaultContext();

  private final Path directory;
  private int fileCount;

  Models(Path directory) {
    this.directory = directory;
  }

  Path newFile(String suffix) {
    return directory.resolve("file" + fileCount++ + suffix);
  }

  Path train(NgramTrainer trainer, List<String> lines, String suffix) {
    Path model = newFile(suffix);
    try {
      trainer.train(Files.write(newFile(".txt"), lines), model);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return model;
  }

  NgramModel train(NgramTrainer trainer, List<String> lines) {
    return open(train(trainer, lines, ".lm"));
  }

  Path convert(Path model, ModelFormat format) {
    Path converted = newFile("." + format);
    NgramModel.convert(model, UTF_8, converted, format, CONTEXT);
    return converted;
  }

  static NgramModel open(Path file) {
    return NgramModel.open(file, CONTEXT);
  }

  /// Returns the probability of the last word of `ngram` given the others, without a leading `<s>`.
  static double getProbability(LanguageModel model, String ngram) {
    long step = LanguageModel.packStep(0, model.emptyState());
    for (String word : WhiteSpace.split(ngram)) {
      step = model.step(LanguageModel.state(step), model.id(word));
    }
    return Math.pow(10, LanguageModel.log10(step));
  }

  /// Asserts normalization after each prefix of random lines over the words w0 to w32.
  static void assertSumsToOne(NgramModel model, Random random) {
    for (String line : Corpora.generateLines(random, 40, "w", 33, 8)) {
      int state = model.startState();
      for (String word : WhiteSpace.split(line)) {
        int context = state;
        assertThat(
                IntStream.range(WordIds.END, model.vocabulary().size())
                    .mapToDouble(id -> Math.pow(10, LanguageModel.log10(model.step(context, id))))
                    .sum())
            .as(line)
            .isCloseTo(1, within(1e-4));
        state = LanguageModel.state(model.step(state, model.id(word)));
      }
    }
  }
}
