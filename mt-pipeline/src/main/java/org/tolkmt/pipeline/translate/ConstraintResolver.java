package org.tolkmt.pipeline.translate;

import static org.tolkmt.pipeline.translate.SourceSentence.countBefore;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.tolkmt.api.UsageException;
import org.tolkmt.api.search.DecoderInput;
import org.tolkmt.api.search.Hypothesis;
import org.tolkmt.api.text.Token;
import org.tolkmt.pipeline.Constraints;
import org.tolkmt.pipeline.model.LoadedModel;
import org.tolkmt.pipeline.model.TextProcessor;

/// Converts [Constraints] from character ranges and raw text to the decoder's tokens.
record ConstraintResolver(Constraints constraints) {
  /// Prepares `line` as one sentence, with the constraints as forced spans and a target prefix.
  SourceSentence apply(String line, LoadedModel model, GlossaryIndex glossary) {
    SourceSentence sentence = SourceSentence.of(line, false, model, glossary).get(0);
    Set<Integer> copied = new HashSet<>();
    List<DecoderInput.ForcedSpan> forced = new ArrayList<>();
    for (Constraints.Span span : constraints.getSpans()) {
      if (span.start() < 0 || span.start() > span.end() || span.end() > line.length()) {
        throw new UsageException(
            "the span "
                + span.start()
                + "-"
                + span.end()
                + " is not within the line's "
                + line.length()
                + " characters");
      }
      requireTokenBoundary(sentence.tokens(), span.start());
      requireTokenBoundary(sentence.tokens(), span.end());
      // A copy uses the tokens of the whole line, which carry the spacing markers.
      List<String> target =
          span.translation() != null
              ? model.target().tokenizeToStrings(span.translation())
              : Token.getTexts(
                  sentence
                      .tokens()
                      .subList(
                          countBefore(sentence.tokens(), span.start()),
                          countBefore(sentence.tokens(), span.end())));
      int start = countBefore(sentence.words(), span.start());
      forced.add(
          new DecoderInput.ForcedSpan(start, countBefore(sentence.words(), span.end()), target));
      if (span.translation() == null) {
        copied.add(start);
      }
    }
    SourceSentence withoutPrefix = sentence.withConstraints(forced, copied, List.of());
    return withoutPrefix.withConstraints(
        List.of(), Set.of(), tokenizePrefix(model, withoutPrefix.input().forcedSpans()));
  }

  /// Returns the tokens of the prefix. Forced target tokens bypass the text steps, so the same
  /// tokens in the prefix must bypass them too, or they would not match.
  private List<String> tokenizePrefix(LoadedModel model, List<DecoderInput.ForcedSpan> forced) {
    List<String> typed = SourceSentence.tokenize(constraints.getPrefix(), model.target());
    List<String> tokens = new ArrayList<>(model.target().applyToStrings(typed));
    for (int i = 0; i < typed.size() && typed.size() == tokens.size(); i++) {
      String word = typed.get(i);
      if (forced.stream().anyMatch(span -> span.target().contains(word))) {
        tokens.set(i, word);
      }
    }
    return tokens;
  }

  private static void requireTokenBoundary(List<Token> tokens, int offset) {
    int count = countBefore(tokens, offset);
    if (count > 0 && tokens.get(count - 1).end() > offset) {
      throw new UsageException(
          "offset " + offset + " is inside a token; a span must start and end at token boundaries");
    }
  }

  /// As [SourceSentence#postprocess], but keeps the prefix as the user wrote it, provided that the
  /// text steps did not change its token count.
  List<Token> postprocess(SourceSentence sentence, Hypothesis hypothesis, TextProcessor target) {
    List<Token> tokens = sentence.getTargetTokens(hypothesis);
    List<String> typed = SourceSentence.tokenize(constraints.getPrefix(), target);
    for (int i = 0; i < typed.size() && typed.size() == sentence.input().prefix().size(); i++) {
      tokens.set(i, tokens.get(i).withText(typed.get(i)).withVerbatim(true));
    }
    return target.invert(tokens, sentence.tokens());
  }
}
