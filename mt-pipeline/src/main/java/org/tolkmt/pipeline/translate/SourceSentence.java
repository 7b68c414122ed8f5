package org.tolkmt.pipeline.translate;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.tolkmt.api.UsageException;
import org.tolkmt.api.search.DecoderInput;
import org.tolkmt.api.search.Hypothesis;
import org.tolkmt.api.search.SpanPair;
import org.tolkmt.api.text.Token;
import org.tolkmt.api.text.Vocabulary;
import org.tolkmt.core.corpus.Placeholders;
import org.tolkmt.pipeline.model.LoadedModel;
import org.tolkmt.pipeline.model.TextProcessor;

/// A sentence prepared for the decoder, with forced spans for its placeholders and glossary terms.
///
/// @param tokens the tokens before the text steps, with ranges in the line; placeholders are
///   verbatim
/// @param words the tokens after the text steps, with ranges in the line
/// @param input the texts of `words`, and the constraints
/// @param copies the start indices of the forced spans whose target tokens are verbatim
public record SourceSentence(
    List<Token> tokens, List<Token> words, DecoderInput input, Set<Integer> copies) {
  private static final int MAX_GROWTH = 15;

  /// Returns the sentences of `line`; exactly one unless `split` is true.
  static List<SourceSentence> of(
      String line, boolean split, LoadedModel model, GlossaryIndex glossary) {
    MaskedText text = new MaskedText(line, model.source());
    List<List<Token>> sentences = split ? text.tokenizeSentences() : List.of(text.tokenize());
    return sentences.stream().map(tokens -> of(tokens, model, glossary)).toList();
  }

  /// Tokenizes `text` in the language of `processor`, without splitting placeholders.
  public static List<String> tokenize(String text, TextProcessor processor) {
    return Token.getTexts(new MaskedText(text, processor).tokenize());
  }

  private static SourceSentence of(List<Token> tokens, LoadedModel model, GlossaryIndex glossary) {
    BitSet taken = new BitSet();
    IntStream.range(0, tokens.size()).filter(i -> tokens.get(i).verbatim()).forEach(taken::set);
    List<GlossaryIndex.Match> matches = new ArrayList<>();
    taken.stream().forEach(i -> matches.add(new GlossaryIndex.Match(i, i + 1, List.of())));
    int[] ordered =
        taken.stream()
            .filter(
                i -> Placeholders.isPositional(model.source().stripMarkers(tokens.get(i).text())))
            .toArray();
    matches.addAll(glossary.find(tokens, taken));
    if (matches.stream().mapToInt(match -> match.translation().size()).sum()
        > MAX_GROWTH * (tokens.size() + MAX_GROWTH)) {
      throw new UsageException(
          "the glossary would make a sentence more than " + MAX_GROWTH + " times as long");
    }
    TextProcessor source = matches.isEmpty() ? model.source() : model.source().withoutReordering();
    // The decoder sees a placeholder in the form that it had in training, such as subwords.
    List<Token> words =
        source.apply(tokens.stream().map(token -> token.withVerbatim(false)).toList());
    List<DecoderInput.ForcedSpan> forced = new ArrayList<>();
    Set<Integer> copies = new HashSet<>();
    for (GlossaryIndex.Match match : matches) {
      boolean copied = match.translation().isEmpty();
      List<Token> matched = tokens.subList(match.start(), match.end());
      int start = countBefore(words, matched.getFirst().start());
      forced.add(
          new DecoderInput.ForcedSpan(
              start,
              countBefore(words, matched.getLast().end()),
              copied ? Token.getTexts(matched) : match.translation()));
      if (copied) {
        copies.add(start);
      }
    }
    List<String> texts = Token.getTexts(words);
    List<Integer> walls = new ArrayList<>(findWalls(texts, model));
    // A wall halfway between two placeholders keeps their order, and leaves each some room to move.
    for (int k = 1; k < ordered.length; k++) {
      walls.add(countBefore(words, tokens.get((ordered[k - 1] + 1 + ordered[k]) / 2).start()));
    }
    return new SourceSentence(
        tokens,
        words,
        new DecoderInput(texts, forced, List.of(), removeWallsInside(forced, walls)),
        copies);
  }

  /// Returns the number of `tokens` that start before `offset`. Their ranges must be ascending.
  static int countBefore(List<Token> tokens, int offset) {
    int low = 0;
    for (int high = tokens.size(); low < high; ) {
      int middle = (low + high) >>> 1;
      if (tokens.get(middle).start() < offset) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /// Returns the tokens of `hypothesis`, with their indices as ranges. Copied spans are verbatim.
  List<Token> getTargetTokens(Hypothesis hypothesis) {
    List<Token> target = Token.listOf(hypothesis.tokens());
    for (SpanPair span : hypothesis.spans()) {
      if (copies.contains(span.sourceStart())) {
        target.subList(span.targetStart(), span.targetEnd()).replaceAll(t -> t.withVerbatim(true));
      }
    }
    return target;
  }

  /// Returns the tokens of `hypothesis` after undoing the steps of `target`.
  List<Token> postprocess(Hypothesis hypothesis, TextProcessor target) {
    return target.invert(getTargetTokens(hypothesis), tokens);
  }

  private static List<Integer> removeWallsInside(
      List<DecoderInput.ForcedSpan> spans, List<Integer> walls) {
    return walls.stream()
        .filter(wall -> spans.stream().noneMatch(span -> span.start() < wall && wall < span.end()))
        .toList();
  }

  /// Adds `prefix` and `spans`, which replace the forced spans that they overlap. `copied` has the
  /// start indices of the verbatim ones.
  public SourceSentence withConstraints(
      List<DecoderInput.ForcedSpan> spans, Set<Integer> copied, List<String> prefix) {
    List<DecoderInput.ForcedSpan> forced = new ArrayList<>(spans);
    Set<Integer> allCopied = new HashSet<>(copied);
    for (DecoderInput.ForcedSpan own : input.forcedSpans()) {
      if (spans.stream().noneMatch(span -> span.start() < own.end() && own.start() < span.end())) {
        forced.add(own);
        if (copies.contains(own.start())) {
          allCopied.add(own.start());
        }
      }
    }
    return new SourceSentence(
        tokens,
        words,
        new DecoderInput(input.words(), forced, prefix, removeWallsInside(forced, input.walls())),
        allCopied);
  }

  /// Forces `translation` for the whole sentence, unless it lacks a glossary term.
  SourceSentence withTranslation(List<String> translation) {
    UnaryOperator<String> toLowerCase = text -> text.toLowerCase(Locale.ROOT);
    boolean hasTerms =
        input.forcedSpans().stream()
            .filter(span -> !copies.contains(span.start()))
            .allMatch(span ->
                toLowerCase
                    .apply(String.join(" ", translation))
                    .contains(toLowerCase.apply(String.join(" ", span.target()))));
    return input.words().isEmpty() || !hasTerms
        ? this
        : withConstraints(
            List.of(new DecoderInput.ForcedSpan(0, input.words().size(), translation)),
            Set.of(0),
            List.of());
  }

  /**
   * Walls on both sides of each punctuation mark that training never saw. The model knows nothing
   * of where such a mark goes, and would let a quote or a bracket drift from what it encloses.
   */
  private static List<Integer> findWalls(List<String> words, LoadedModel model) {
    List<Integer> walls = new ArrayList<>();
    for (int i = 0; i < words.size() && model.acceptsRawText(); i++) {
      if (words.get(i).contains(MaskedText.OBJECT)
          || (model.features().source().id(words.get(i)) == Vocabulary.UNKNOWN
              && words.get(i).codePoints().noneMatch(Character::isLetterOrDigit))) {
        walls.addAll(List.of(i, i + 1));
      }
    }
    return walls;
  }
}
