package org.tolkmt.lm;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import org.tolkmt.api.Context;
import org.tolkmt.api.lm.LanguageModel;
import org.tolkmt.api.text.Tokenizer;
import org.tolkmt.core.ObjectPool;
import org.tolkmt.lm.ngram.WordIdEncoder;

/** Scores lines of text in batches. Thread-safe. */
public final class LineScorer {
  /// The word id cache is reset above this size, which bounds memory on an unbounded stream.
  private static final int MAX_CACHED_WORDS = 1 << 20;

  private final LanguageModel model;
  private final Tokenizer tokenizer;
  private final ObjectPool<Encoder> encoders = new ObjectPool<>(Encoder::new);

  /// Uses the tokenizer that `model` was trained with.
  public LineScorer(NgramModel model, Context context) {
    this(model, context.registry().get(Tokenizer.class, model.tokenizer()));
  }

  public LineScorer(LanguageModel model, Tokenizer tokenizer) {
    this.model = model;
    this.tokenizer = tokenizer;
  }

  /// Scores each line as a sentence. Batches of a few hundred lines are fastest.
  public List<TextScore> score(List<String> lines) {
    int[] words = encoders.withInstance(encoder -> encoder.encode(lines));
    float[] log10s = model.score(words);
    List<TextScore> scores = new ArrayList<>(lines.size());
    int end = model.endOfSentence();
    int unknownWord = model.unknownWord();
    for (int index = 0; index < words.length; ) {
      int first = index;
      double log10 = 0;
      double unknownLog10 = 0;
      int unknownCount = 0;
      do {
        log10 += log10s[index];
        if (words[index] == unknownWord) {
          unknownLog10 += log10s[index];
          unknownCount++;
        }
      } while (words[index++] != end);
      scores.add(new TextScore(log10, index - first, unknownLog10, unknownCount));
    }
    return scores;
  }

  /// Encodes lines as the model's word ids, and caches the id of each word.
  private final class Encoder {
    private WordIdEncoder localEncoder = new WordIdEncoder(tokenizer);
    private final IntArrayList modelIds = new IntArrayList();

    int[] encode(List<String> lines) {
      if (modelIds.size() > MAX_CACHED_WORDS) {
        localEncoder = new WordIdEncoder(tokenizer);
        modelIds.clear();
      }
      IntArrayList words = new IntArrayList();
      for (String line : lines) {
        int first = words.size();
        localEncoder.encode(line, words);
        while (modelIds.size() < localEncoder.words().size()) {
          modelIds.add(model.id(localEncoder.words().get(modelIds.size())));
        }
        for (int index = first; index < words.size(); index++) {
          words.elements()[index] = modelIds.getInt(words.getInt(index));
        }
        words.add(model.endOfSentence());
      }
      return words.toIntArray();
    }
  }
}
