package org.tolkmt.align.order;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.tolkmt.api.Context;
import org.tolkmt.api.Progress;
import org.tolkmt.api.Spec;
import org.tolkmt.api.align.AlignedCorpus;
import org.tolkmt.api.align.SentencePair;
import org.tolkmt.api.text.Corpus;
import org.tolkmt.api.text.Vocabulary;
import org.tolkmt.api.text.WordClasses;
import org.tolkmt.core.corpus.MappedVocabulary;
import org.tolkmt.core.store.FileFormat;
import org.tolkmt.core.store.SectionFile;
import org.tolkmt.core.store.SectionWriter;

/// A trained [SwapClassifier] with its vocabulary and word classes.
final class WordOrder {
  private static final int VOCABULARY = 0;
  private static final int WORD_ATTRIBUTES = VOCABULARY + MappedVocabulary.SECTION_COUNT;
  private static final int WEIGHTS = WORD_ATTRIBUTES + 1;

  /// Sections: the vocabulary; the symbol and class of each word, then of the unknown word; the
  /// weights.
  private static final FileFormat FORMAT = new FileFormat("word order", 1);

  /// Words with a lower count are represented only by their class.
  private static final int MIN_COUNT = 20;

  private static final long MAX_TOKENS = 8_000_000;
  private static final int MAX_EPOCHS = 8;
  private static final int SAMPLES_PER_TOKEN = 2;
  private static final float LEARNING_RATE = 0.1f;

  private final Vocabulary vocabulary;
  private final IntUnaryOperator attributes;
  private final SwapClassifier classifier;

  private WordOrder(Vocabulary vocabulary, IntUnaryOperator attributes, SwapClassifier classifier) {
    this.vocabulary = vocabulary;
    this.attributes = attributes;
    this.classifier = classifier;
  }

  /// Returns a model with zero weights. `classOf` maps the word ids of `corpus` to classes.
  private static WordOrder createUntrained(Corpus corpus, int[] classOf) {
    int[] counts = corpus.counts();
    int[] attributes = new int[2 * (counts.length + 1)];
    for (int word = 0; word <= counts.length; word++) {
      boolean known = word < counts.length;
      attributes[2 * word + 1] = known ? classOf[word] : WordClasses.findLargestClass(classOf);
      attributes[2 * word] =
          known && counts[word] >= MIN_COUNT ? word : -2 - attributes[2 * word + 1];
    }
    return new WordOrder(corpus.vocabulary(), index -> attributes[index], new SwapClassifier());
  }

  /// Trains the classifier on `SAMPLES_PER_TOKEN` randomly sampled word pairs per source token.
  static WordOrder train(AlignedCorpus corpus, Spec classes, Context context) {
    WordOrder model =
        createUntrained(
            corpus.source(),
            context.registry().get(WordClasses.class, classes).cluster(corpus.source(), context));
    int[] pairs = IntStream.range(0, corpus.size()).toArray();
    Random random = new Random(context.seed());
    float[] squaredGradients = new float[model.classifier.getWeights().length];
    long tokens = Math.min(MAX_TOKENS, (long) MAX_EPOCHS * corpus.source().getTokenCount());
    try (Progress.Task task = context.progress().start("Learning the word order", tokens)) {
      for (long processedTokens = 0, k = 0; processedTokens < tokens; k++) {
        if (k % pairs.length == 0) {
          IntArrays.shuffle(pairs, random);
        }
        SentencePair pair = corpus.get(pairs[(int) (k % pairs.length)]);
        int length = pair.source().length;
        TargetOrder referenceOrder = new TargetOrder(pair.links(), length);
        SwapClassifier.Sentence sentence = model.encodeSentence(pair.source());
        for (int sample = 0; sample < SAMPLES_PER_TOKEN * length; sample++) {
          int i = random.nextInt(length);
          // Short distances matter most to phrase reordering, so they are sampled more often.
          int j = i + 1 + random.nextInt(1 + random.nextInt(SwapClassifier.MAX_DISTANCE));
          if (j < length && referenceOrder.isOrdered(i, j)) {
            sentence.updateWeights(
                i, j, referenceOrder.precedes(j, i), LEARNING_RATE, squaredGradients);
          }
        }
        processedTokens += length;
        task.advance(length);
      }
    }
    return model;
  }

  static WordOrder read(Path file, Arena arena) {
    SectionFile sections = FORMAT.open(file, arena);
    return new WordOrder(
        new MappedVocabulary(sections, VOCABULARY),
        sections.getSection(WORD_ATTRIBUTES)::getInt,
        new SwapClassifier(sections.getSection(WEIGHTS).toFloats()));
  }

  void write(Path file) {
    try (SectionWriter out = FORMAT.create(file)) {
      MappedVocabulary.write(vocabulary, out);
      out.putInts(IntStream.range(0, 2 * (vocabulary.size() + 1)).map(attributes).toArray());
      out.endSection().putFloats(classifier.getWeights()).endSection().finish();
    }
  }

  SwapClassifier.Sentence encodeSentence(List<String> words) {
    return encodeSentence(words.stream().mapToInt(vocabulary::id).toArray());
  }

  SwapClassifier.Sentence encodeSentence(int[] ids) {
    return classifier.new Sentence(getAttributes(ids, 0), getAttributes(ids, 1));
  }

  private int[] getAttributes(int[] ids, int attributeIndex) {
    return Arrays.stream(ids)
        .map(id ->
            attributes.applyAsInt(
                2 * (id == Vocabulary.UNKNOWN ? vocabulary.size() : id) + attributeIndex))
        .toArray();
  }
}
