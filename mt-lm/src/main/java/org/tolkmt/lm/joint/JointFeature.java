package org.tolkmt.lm.joint;

import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.decode.PhrasePair;
import org.tolkmt.api.decode.Scores;
import org.tolkmt.api.decode.StatefulFeature;
import org.tolkmt.api.decode.TranslationOption;
import org.tolkmt.api.lm.LanguageModel;
import org.tolkmt.api.text.Phrase;
import org.tolkmt.core.store.Section;
import org.tolkmt.lm.feature.StepCache;

/// Sums the joint model's scores of the target words. The state is the last two target symbols.
final class JointFeature implements StatefulFeature {
  private static final int CACHE_BITS = 12;

  private final EmbeddingIndex index;
  private final Section parameters;
  private final int width;

  /// The embeddings, each copied to the heap on first use.
  private final AtomicReferenceArray<float @Nullable []> embeddings;

  private final Function<PhrasePair, int[]> affiliations = JointFeature::computeAffiliations;

  JointFeature(EmbeddingIndex index, Section parameters) {
    this.index = index;
    this.parameters = parameters;
    width = (int) (parameters.getByteSize() / Float.BYTES / index.size());
    embeddings = new AtomicReferenceArray<>(index.size());
  }

  @Override
  public float[] initialWeights() {
    return new float[] {0.08f};
  }

  private static int[] computeAffiliations(PhrasePair pair) {
    return EmbeddingIndex.computeAffiliations(pair.links(), pair.target().length());
  }

  private float[] getEmbedding(int slot, int symbol) {
    int row = index.getRow(slot, symbol);
    float[] vector = embeddings.get(row);
    if (vector == null) {
      vector = new float[width];
      for (int i = 0; i < width; i++) {
        vector[i] = parameters.getFloat((long) row * width + i);
      }
      embeddings.set(row, vector);
    }
    return vector;
  }

  @Override
  public Scorer newScorer() {
    return new WindowScorer();
  }

  private final class WindowScorer implements Scorer {
    private final StepCache optionCache = new StepCache(CACHE_BITS);
    private final float[] hidden = new float[width];

    /// By source position, the sum of the embeddings of the window centred on it.
    private float[][] windows = {};

    @Override
    public long start(Phrase sentence, List<TranslationOption> options) {
      optionCache.clear();
      windows = new float[sentence.length()][width];
      for (int centre = 0; centre < sentence.length(); centre++) {
        for (int slot = 0; slot < EmbeddingIndex.WINDOW_SIZE; slot++) {
          int i = centre + slot - EmbeddingIndex.WINDOW_RADIUS;
          int symbol =
              i < 0 || i >= sentence.length()
                  ? index.sourceBoundary
                  : index.source.of(sentence.id(i));
          Vectors.add(getEmbedding(slot, symbol), 1, windows[centre]);
        }
      }
      return (long) index.targetBoundary << Character.SIZE | index.targetBoundary;
    }

    @Override
    public long extend(long state, TranslationOption option, Scores out) {
      long step = optionCache.get((int) state, option.index());
      if (step == StepCache.ABSENT) {
        step = optionCache.put((int) state, option.index(), scoreOption((int) state, option));
      }
      out.add(0, LanguageModel.log10(step));
      return LanguageModel.state(step);
    }

    private long scoreOption(int state, TranslationOption option) {
      int[] centres = option.pair().getCachedValue(affiliations);
      int history = state;
      float score = 0;
      for (int j = 0; j < centres.length; j++) {
        int symbol = index.target.of(option.pair().target().id(j));
        System.arraycopy(windows[option.start() + centres[j]], 0, hidden, 0, width);
        Vectors.add(getEmbedding(EmbeddingIndex.PREVIOUS_WORD, (char) history), 1, hidden);
        Vectors.add(
            getEmbedding(EmbeddingIndex.SECOND_PREVIOUS_WORD, history >>> Character.SIZE),
            1,
            hidden);
        Vectors.applyRelu(hidden);
        score += Vectors.dot(hidden, getEmbedding(EmbeddingIndex.OUTPUT, symbol));
        history = history << Character.SIZE | symbol;
      }
      return LanguageModel.packStep(score, history);
    }
  }
}
