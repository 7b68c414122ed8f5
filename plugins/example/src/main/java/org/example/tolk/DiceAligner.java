package org.example.tolk;

import com.google.auto.service.AutoService;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntBinaryOperator;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.Context;
import org.tolkmt.api.Setting;
import org.tolkmt.api.align.Aligner;
import org.tolkmt.api.align.Alignments;
import org.tolkmt.api.align.Link;
import org.tolkmt.api.text.Corpus;

/// Aligns each word to the word with the highest Dice coefficient of co-occurrence, multiplied by
/// `exp(-tension * distance from the diagonal)`.
@AutoService(Aligner.class)
public final class DiceAligner extends AbstractComponent implements Aligner {
  private final Setting<Double> tension =
      real("tension", 2, 0, 50, "strength of the diagonal prior");

  public DiceAligner() {
    super("dice", "aligns words by their Dice coefficient");
  }

  @Override
  public Directions align(Corpus source, Corpus target, Context context) {
    return new Directions(
        alignDirection(target, source, (j, i) -> Link.of(i, j)),
        alignDirection(source, target, Link::of));
  }

  /// Aligns each word of `from` to one word of `to`. `packLink` gets their positions in that order.
  private Alignments alignDirection(Corpus from, Corpus to, IntBinaryOperator packLink) {
    Map<List<Integer>, Integer> cooccurrences = new HashMap<>();
    for (int pair = 0; pair < from.size(); pair++) {
      for (int fromWord : from.sentence(pair)) {
        Arrays.stream(to.sentence(pair))
            .forEach(toWord -> cooccurrences.merge(List.of(fromWord, toWord), 1, Integer::sum));
      }
    }
    int[] fromCounts = from.counts();
    int[] toCounts = to.counts();
    return pair -> {
      int[] fromWords = from.sentence(pair);
      int[] toWords = to.sentence(pair);
      int[] links = new int[toWords.length == 0 ? 0 : fromWords.length];
      double[] bestScores = new double[fromWords.length];
      for (int i = 0; i < fromWords.length; i++) {
        for (int j = 0; j < toWords.length; j++) {
          double dice =
              2.0
                  * cooccurrences.getOrDefault(List.of(fromWords[i], toWords[j]), 0)
                  / (fromCounts[fromWords[i]] + toCounts[toWords[j]]);
          double distance = Math.abs((i + 0.5) / fromWords.length - (j + 0.5) / toWords.length);
          double score = dice * Math.exp(-tension.get() * distance);
          links[i] = score > bestScores[i] ? packLink.applyAsInt(i, j) : links[i];
          bestScores[i] = Math.max(bestScores[i], score);
        }
      }
      return Arrays.stream(links).sorted().toArray();
    };
  }
}
