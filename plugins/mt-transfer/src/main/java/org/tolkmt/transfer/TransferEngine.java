package org.tolkmt.transfer;

import com.google.auto.service.AutoService;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.Context;
import org.tolkmt.api.Setting;
import org.tolkmt.api.UsageException;
import org.tolkmt.api.decode.Engine;
import org.tolkmt.api.decode.FeatureProvider.Needs;
import org.tolkmt.api.decode.FeatureProvider.Stored;
import org.tolkmt.api.decode.FeatureProvider.TrainingData;
import org.tolkmt.api.decode.ModelEngine;
import org.tolkmt.core.io.Languages;

/// Rule-based translation: stores a grammar, and needs no corpus.
@AutoService(Engine.class)
public final class TransferEngine extends AbstractComponent implements ModelEngine<Translator> {
  static final String FILE = "grammar.bin";
  static final String GRAMMAR_HELP =
      "grammar directory; the default is the bundled English to Hindi grammar";

  private final Setting<Optional<Path>> grammar = path("grammar", GRAMMAR_HELP);
  private final Setting<Level> level =
      enumChoice("level", Level.getChoices(), "depth of the source analysis");

  public TransferEngine() {
    super("transfer", "rule-based translation from English, with no corpus");
  }

  @Override
  public void requireLanguages(String source, String target) {
    if (!Languages.isSameLanguage(source, "en")
        || (grammar.get().isEmpty() && !Languages.isSameLanguage(target, "hi"))) {
      throw new UsageException(
          "transfer translates from en, and into hi unless it is given another grammar, as in transfer:grammar=DIR");
    }
  }

  @Override
  public String search() {
    return "rules:level=" + level.text();
  }

  @Override
  public List<String> getTargetSteps() {
    return List.of();
  }

  @Override
  public Needs needs() {
    return Needs.FILES;
  }

  @Override
  public void train(TrainingData data, Path directory, Context context) {
    Grammar.store(grammar.text(), directory.resolve(FILE));
  }

  @Override
  public Translator load(Stored stored) {
    return new Translator(Grammar.load(stored.folder().resolve(FILE), stored.arena()));
  }
}
