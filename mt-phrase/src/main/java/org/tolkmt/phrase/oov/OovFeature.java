package org.tolkmt.phrase.oov;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.tolkmt.api.align.Link;
import org.tolkmt.api.decode.OptionSource;
import org.tolkmt.api.decode.PhraseFeature;
import org.tolkmt.api.decode.PhrasePair;
import org.tolkmt.api.decode.Scores;
import org.tolkmt.api.text.Phrase;
import org.tolkmt.api.text.Vocabulary;

/// Generates and scores translation options for out-of-vocabulary (OOV) words. Every feature value
/// is at most 0.
final class OovFeature implements PhraseFeature, OptionSource {
  /// Indicates any OOV option, which competes with longer phrases that cover the word.
  private static final int OOV = 0;

  private static final int COPY = 1;

  /// The log probability of the translation of a matched lexicon word.
  private static final int LEXICAL = 2;

  /// The negated number of letters outside the common prefix of the OOV word and the matched word.
  private static final int DISTANCE = 3;

  /// Indicates that a capitalized word, possibly a name, was matched to a different word.
  private static final int CAPITALIZED = 4;

  /// A transliteration's log probability, minus that of the best transliteration.
  private static final int TRANSLITERATION = 5;

  /// Indicates a transliteration that is not in the target vocabulary.
  private static final int UNKNOWN_TARGET = 6;

  /// The value of an active indicator. It is large because OOV words are rare, and tuners update
  /// the weights of small values slowly.
  private static final float INDICATOR_VALUE = -5;

  private static final float[] INITIAL_WEIGHTS = {0.4f, 0.1f, 0.4f, 0.3f, 1, 0.3f, 0.05f};
  private static final int[] ONE_LINK = {Link.of(0, 0)};

  private final WordLexicon lexicon;
  private final Optional<Transliterator> transliterator;
  private final Vocabulary target;

  OovFeature(WordLexicon lexicon, Optional<Transliterator> transliterator, Vocabulary target) {
    this.lexicon = lexicon;
    this.transliterator = transliterator;
    this.target = target;
  }

  /// Returns whether `token` is alphabetic. Numbers, URLs and punctuation get no OOV options.
  static boolean isWord(String token) {
    return Character.isLetter(token.charAt(0))
        && token
            .chars()
            .allMatch(c ->
                Character.isAlphabetic(c) || Character.getType(c) == Character.NON_SPACING_MARK);
  }

  @Override
  public int maxSourceLength() {
    return 1;
  }

  @Override
  public void translate(Phrase source, Consumer<PhrasePair> out) {
    String word = source.word(0);
    if (lexicon.hasPhrase(source.id(0)) || !isWord(word)) {
      return;
    }
    out.accept(createPair(source, word, values -> values[COPY] = INDICATOR_VALUE));
    for (WordLexicon.Entry entry : lexicon.findTranslations(word)) {
      out.accept(
          createPair(
              source,
              target.word(entry.target()),
              values -> {
                values[LEXICAL] = entry.logProbability();
                values[DISTANCE] = -entry.distance();
                values[CAPITALIZED] =
                    entry.isPrefixMatch() && Character.isUpperCase(word.charAt(0))
                        ? INDICATOR_VALUE
                        : 0;
              }));
    }
    for (Transliterator.Candidate candidate :
        transliterator.map(model -> model.transliterate(word, target)).orElse(List.of())) {
      out.accept(
          createPair(
              source,
              candidate.text(),
              values -> {
                values[TRANSLITERATION] = candidate.logOdds();
                values[UNKNOWN_TARGET] =
                    target.id(candidate.text()) == Vocabulary.UNKNOWN ? INDICATOR_VALUE : 0;
              }));
    }
  }

  private PhrasePair createPair(Phrase source, String word, Consumer<float[]> valueSetter) {
    float[] values = new float[INITIAL_WEIGHTS.length];
    values[OOV] = INDICATOR_VALUE;
    valueSetter.accept(values);
    return new PhrasePair(this, source, Phrase.of(target, List.of(word)), ONE_LINK, values);
  }

  @Override
  public float[] initialWeights() {
    return INITIAL_WEIGHTS.clone();
  }

  @Override
  public void score(PhrasePair pair, Scores out) {
    for (int i = 0; pair.origin() == this && i < INITIAL_WEIGHTS.length; i++) {
      out.add(i, pair.score(i));
    }
  }
}
