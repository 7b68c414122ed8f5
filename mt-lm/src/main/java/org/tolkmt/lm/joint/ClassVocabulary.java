package org.tolkmt.lm.joint;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.tolkmt.api.text.Corpus;
import org.tolkmt.api.text.Vocabulary;
import org.tolkmt.api.text.WordClasses;
import org.tolkmt.core.store.Section;
import org.tolkmt.core.store.SectionFile;
import org.tolkmt.core.store.SectionWriter;

/// The network's vocabulary for one language. A frequent word has its own symbol, and a rare word
/// maps to its class. Symbols are ordered: classes, the sentence boundary, then frequent words.
final class ClassVocabulary {
  private static final int WORD_SYMBOLS = 0;
  private static final int SYMBOL_CLASSES = 1;
  static final int SECTION_COUNT = 2;

  private static final int MIN_COUNT = 4;
  private static final int MAX_SYMBOLS = 1 << 13;

  /// Maps a word id to its symbol. The id `wordCount` denotes the unknown word.
  private final IntUnaryOperator wordToSymbol;

  private final int wordCount;
  private final int[] classes;

  private ClassVocabulary(IntUnaryOperator wordToSymbol, int wordCount, int[] classes) {
    this.wordToSymbol = wordToSymbol;
    this.wordCount = wordCount;
    this.classes = classes;
  }

  /// Builds the vocabulary of `corpus`. `classOf` maps word ids to classes.
  static ClassVocabulary of(Corpus corpus, int[] classOf) {
    int[] counts = corpus.counts();
    IntArrayList classes =
        IntArrayList.toList(IntStream.rangeClosed(0, Arrays.stream(classOf).max().orElse(0) + 1));
    int[] wordToSymbol = Arrays.copyOf(classOf, classOf.length + 1);
    wordToSymbol[classOf.length] = WordClasses.findLargestClass(classOf);
    IntStream.range(0, counts.length)
        .filter(word -> counts[word] >= MIN_COUNT)
        .boxed()
        .sorted(Comparator.comparingInt(word -> -counts[word]))
        .limit((long) MAX_SYMBOLS - classes.size())
        .forEachOrdered(word -> {
          wordToSymbol[word] = classes.size();
          classes.add(classOf[word]);
        });
    return new ClassVocabulary(word -> wordToSymbol[word], classOf.length, classes.toIntArray());
  }

  static ClassVocabulary read(SectionFile file, int firstIndex) {
    Section wordToSymbol = file.getSection(firstIndex + WORD_SYMBOLS);
    return new ClassVocabulary(
        wordToSymbol::getInt,
        (int) (wordToSymbol.getByteSize() / Integer.BYTES) - 1,
        file.getSection(firstIndex + SYMBOL_CLASSES).toInts());
  }

  void write(SectionWriter out) {
    out.putInts(IntStream.rangeClosed(0, wordCount).map(wordToSymbol).toArray()).endSection();
    out.putInts(classes).endSection();
  }

  int size() {
    return classes.length;
  }

  int of(int word) {
    return wordToSymbol.applyAsInt(word == Vocabulary.UNKNOWN ? wordCount : word);
  }

  /// Returns the symbol of the class of `symbol`.
  int classOf(int symbol) {
    return classes[symbol];
  }

  /// Returns the padding symbol for sentence boundaries: the last symbol that is its own class.
  int getBoundarySymbol() {
    return Arrays.stream(classes).max().orElseThrow();
  }
}
