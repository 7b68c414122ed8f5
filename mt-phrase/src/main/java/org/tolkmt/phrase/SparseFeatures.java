package org.tolkmt.phrase;

import com.google.auto.service.AutoService;
import java.util.List;
import java.util.stream.IntStream;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.Setting;
import org.tolkmt.api.UsageException;
import org.tolkmt.api.align.Link;
import org.tolkmt.api.decode.Feature;
import org.tolkmt.api.decode.FeatureProvider;
import org.tolkmt.api.decode.PhraseFeature;
import org.tolkmt.api.decode.PhrasePair;
import org.tolkmt.api.decode.Scores;
import org.tolkmt.api.text.Phrase;
import org.tolkmt.api.text.Vocabulary;
import org.tolkmt.phrase.table.PhraseTable;

/// Sparse features for source word deletion, target word insertion and phrase length (Chiang,
/// Knight and Wang 2009).
@AutoService(FeatureProvider.class)
public final class SparseFeatures extends AbstractComponent implements FeatureProvider {
  private static final int MAX_LENGTH = 4;

  private final Setting<Integer> words =
      integer("words", 50, 0, 100_000, "the number of most frequent words that have features");

  public SparseFeatures() {
    super("sparse", "sparse features for word deletion, word insertion and phrase length");
  }

  @Override
  public Feature load(Stored stored) {
    List<String> lengths =
        IntStream.range(0, MAX_LENGTH * MAX_LENGTH)
            .mapToObj(k -> "lengths-" + (k / MAX_LENGTH + 1) + "-" + (k % MAX_LENGTH + 1))
            .toList();
    return new IndicatorFeature(
        buildFeatureNames("drop-", stored.source()),
        buildFeatureNames("insert-", stored.target()),
        lengths);
  }

  private List<String> buildFeatureNames(String prefix, Vocabulary vocabulary) {
    if (words.get() > 0 && !vocabulary.isFrequencyOrdered()) {
      throw new UsageException(
          "the feature sparse needs a trained vocabulary; in an imported model, set words=0");
    }
    return IntStream.range(0, Math.min(words.get(), vocabulary.size()))
        .mapToObj(id -> prefix + vocabulary.word(id))
        .toList();
  }

  private record IndicatorFeature(
      List<String> deletions, List<String> insertions, List<String> lengths)
      implements PhraseFeature {
    @Override
    public float[] initialWeights() {
      return new float[0];
    }

    @Override
    public void score(PhrasePair pair, Scores out) {
      if (!(pair.origin() instanceof PhraseTable) || pair.target().length() == 0) {
        return;
      }
      long source = 0;
      long target = 0;
      for (int link : pair.links()) {
        source |= 1L << Link.source(link);
        target |= 1L << Link.target(link);
      }
      addUnaligned(pair.source(), source, deletions, out);
      addUnaligned(pair.target(), target, insertions, out);
      out.add(
          lengths.get(
              (Math.min(pair.source().length(), MAX_LENGTH) - 1) * MAX_LENGTH
                  + Math.min(pair.target().length(), MAX_LENGTH)
                  - 1),
          1);
    }

    private static void addUnaligned(
        Phrase phrase, long alignedMask, List<String> names, Scores out) {
      for (int i = 0; i < phrase.length(); i++) {
        if ((alignedMask >>> i & 1) == 0 && phrase.id(i) < names.size()) {
          out.add(names.get(phrase.id(i)), 1);
        }
      }
    }
  }
}
