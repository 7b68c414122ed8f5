package org.tolkmt.transfer;

import com.google.auto.service.AutoService;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.Context;
import org.tolkmt.api.Setting;
import org.tolkmt.api.text.Corpus;
import org.tolkmt.api.text.TextStep;
import org.tolkmt.api.text.Token;

/// Source-side preordering: parses an English sentence with a grammar, and permutes it into the
/// target word order by the grammar's order rules.
@AutoService(TextStep.class)
public final class Preorder extends AbstractComponent implements TextStep {
  /// Longer inputs are not reordered, because they are rarely single sentences.
  private static final int MAX_WORDS = 200;

  private final Setting<Optional<Path>> grammar = path("grammar", TransferEngine.GRAMMAR_HELP);

  public Preorder() {
    super("preorder", "reorders an English source by a grammar's rules");
  }

  @Override
  public void train(Corpus corpus, Locale language, Path directory, Context context) {
    Grammar.store(grammar.text(), directory.resolve(TransferEngine.FILE));
  }

  @Override
  public Transform load(Path directory, Locale language, Arena arena) {
    Translator translator =
        new Translator(Grammar.load(directory.resolve(TransferEngine.FILE), arena));
    return new Transform() {
      @Override
      public List<Token> apply(List<Token> tokens) {
        return tokens.isEmpty() || tokens.size() > MAX_WORDS
            ? tokens
            : translator.computeOrder(Token.getTexts(tokens)).mapToObj(tokens::get).toList();
      }

      @Override
      public List<Token> invert(List<Token> tokens, List<Token> source) {
        return tokens;
      }

      @Override
      public boolean reorders() {
        return true;
      }
    };
  }
}
