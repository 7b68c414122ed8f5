package org.tolkmt.lm.joint;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.tolkmt.api.align.AlignedCorpus;
import org.tolkmt.api.text.Corpus;

/// The target tokens of an aligned corpus with their contexts, and the noise distributions.
final class TrainingExamples {
  private final Corpus source;
  private final Corpus target;
  private final EmbeddingIndex index;

  /// By target token, its affiliated source position.
  private final char[] centres;

  /// The symbols of all target tokens, grouped by affiliated source symbol.
  private final char[] translations;

  private final int[] firstTranslation;

  TrainingExamples(AlignedCorpus corpus, EmbeddingIndex index) {
    this.index = index;
    source = corpus.source();
    target = corpus.target();
    centres = new char[target.getTokenCount()];
    firstTranslation = new int[index.source.size() + 1];
    for (int pair = 0; pair < corpus.size(); pair++) {
      int[] affiliations =
          EmbeddingIndex.computeAffiliations(corpus.alignments().links(pair), target.length(pair));
      for (int j = 0; j < affiliations.length; j++) {
        centres[target.start(pair) + j] = (char) affiliations[j];
        firstTranslation[getSourceSymbol(pair, affiliations[j])]++;
      }
    }
    Arrays.parallelPrefix(firstTranslation, Integer::sum);
    translations = new char[target.getTokenCount()];
    for (int pair = 0; pair < corpus.size(); pair++) {
      for (int j = 0; j < target.length(pair); j++) {
        int centre = getSourceSymbol(pair, centres[target.start(pair) + j]);
        translations[--firstTranslation[centre]] = (char) getTargetSymbol(pair, j);
      }
    }
  }

  int pairCount() {
    return target.size();
  }

  int length(int pair) {
    return target.length(pair);
  }

  int tokenCount() {
    return target.getTokenCount();
  }

  /// Fills `slots` with the symbols for target position `j` of sentence pair `pair`.
  void read(int pair, int j, int[] slots) {
    int centre = centres[target.start(pair) + j];
    for (int slot = 0; slot < EmbeddingIndex.WINDOW_SIZE; slot++) {
      slots[slot] = getSourceSymbol(pair, centre + slot - EmbeddingIndex.WINDOW_RADIUS);
    }
    slots[EmbeddingIndex.PREVIOUS_WORD] = getTargetSymbol(pair, j - 1);
    slots[EmbeddingIndex.SECOND_PREVIOUS_WORD] = getTargetSymbol(pair, j - 2);
    slots[EmbeddingIndex.OUTPUT] = getTargetSymbol(pair, j);
  }

  /// Samples a target symbol from the tokens affiliated with the source `symbol`.
  int sampleTranslation(int symbol, SplittableRandom random) {
    return translations[random.nextInt(firstTranslation[symbol], firstTranslation[symbol + 1])];
  }

  int sampleUnigram(SplittableRandom random) {
    return translations[random.nextInt(translations.length)];
  }

  private int getSourceSymbol(int pair, int i) {
    return i < 0 || i >= source.length(pair)
        ? index.sourceBoundary
        : index.source.of(source.word(source.start(pair) + i));
  }

  private int getTargetSymbol(int pair, int j) {
    return j < 0 ? index.targetBoundary : index.target.of(target.word(target.start(pair) + j));
  }
}
