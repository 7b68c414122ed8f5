package org.tolkmt.pipeline.train;

import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import org.tolkmt.api.Context;
import org.tolkmt.api.Progress;
import org.tolkmt.api.text.Corpus;
import org.tolkmt.api.text.TextStep;
import org.tolkmt.api.text.Tokenizer;
import org.tolkmt.core.corpus.EncodedCorpus;
import org.tolkmt.pipeline.model.Manifest;
import org.tolkmt.pipeline.model.ModelDirectory;
import org.tolkmt.pipeline.stage.Fingerprint;
import org.tolkmt.pipeline.stage.Stage;

/** The stages that turn one language's raw lines into a corpus: tokenising, then each text step. */
final class TextStages {
  private static final String CORPUS = "corpus.bin";

  private final ModelDirectory model;
  private final Tokenizer tokenizer;
  private final List<TextStep> steps;
  private final Context context;
  private final String languageName;
  private final Locale language;
  private final List<Stage> trainedSteps = new ArrayList<>();
  private final Stage prepared;

  /** The steps learn from {@code lines}, each from the output of the one before. */
  TextStages(
      ModelDirectory model,
      Tokenizer tokenizer,
      List<TextStep> steps,
      Context context,
      String languageName,
      List<String> lines) {
    this.model = model;
    this.tokenizer = tokenizer;
    this.steps = steps;
    this.context = context;
    this.languageName = languageName;
    language = Tokenizer.locale(languageName);
    Stage text = tokenize(lines);
    for (TextStep step : steps) {
      Stage input = text;
      Fingerprint inputs = inputs().add(input);
      Context seeded = inputs.addTrained(step, context);
      Stage trained =
          model.createStage(
              step.name(),
              inputs,
              (out, arena) ->
                  step.train(
                      read(input, context.withArena(arena)),
                      language,
                      out,
                      seeded.withArena(arena)));
      trainedSteps.add(trained);
      text = apply(step, trained, input);
    }
    prepared = text;
  }

  /** The training lines, ready for the later stages. */
  Stage prepared() {
    return prepared;
  }

  /** Other lines, treated in the same way. */
  Stage prepare(List<String> lines) {
    Stage text = tokenize(lines);
    for (int i = 0; i < trainedSteps.size(); i++) {
      text = apply(steps.get(i), trainedSteps.get(i), text);
    }
    return text;
  }

  /** The corpus that one of these stages makes. */
  static EncodedCorpus read(Stage text, Context context) {
    return EncodedCorpus.read(text.getOrBuildOutput().resolve(CORPUS), context);
  }

  /** Trains the steps, and describes them. */
  Manifest.Side finish() {
    List<Manifest.StoredComponent> parts = new ArrayList<>();
    for (Stage trained : trainedSteps) {
      trained.getOrBuildOutput();
      parts.add(new Manifest.StoredComponent(steps.get(parts.size()).spec(), trained.getName()));
    }
    return new Manifest.Side(languageName, parts);
  }

  private Stage tokenize(List<String> lines) {

    return model.createStage(
        "text",
        inputs().add(tokenizer).add(lines),
        (out, arena) ->
            encode(
                "Tokenising",
                lines.size(),
                line -> tokenizer.tokenizeToStrings(lines.get(line), language),
                out,
                arena));
  }

  private Stage apply(TextStep step, Stage trained, Stage input) {
    return model.createStage(
        "text",
        inputs().add(trained).add(input),
        (out, arena) -> {
          TextStep.Transform transform = step.load(trained.getOrBuildOutput(), language, arena);
          Corpus corpus = read(input, context.withArena(arena));
          encode(
              "Applying " + step.name() + " to",
              corpus.size(),
              line -> transform.applyToStrings(corpus.words(line)),
              out,
              arena);
        });
  }

  private void encode(
      String doing, int size, IntFunction<List<String>> sentences, Path out, Arena arena) {
    try (Progress.Task task = context.progress().start(doing + " " + languageName, size)) {
      EncodedCorpus.encode(size, sentences, context.withArena(arena), task)
          .write(out.resolve(CORPUS));
    }
  }

  private Fingerprint inputs() {
    return new Fingerprint(context.registry()).add(languageName);
  }
}
