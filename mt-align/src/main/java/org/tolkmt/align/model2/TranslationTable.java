package org.tolkmt.align.model2;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.Serializable;
import java.util.Arrays;
import org.tolkmt.align.em.Occurrences;
import org.tolkmt.align.em.PairCounts;
import org.tolkmt.api.text.Corpus;

/// t(f|e) for a range of target words f, with one column per f over the co-occurring source words
/// e. Stores expected counts, and normalizes them by variational Bayes (Riley and Gildea 2012):
/// t(f|e) = exp ψ(c(f,e) + α) / exp ψ(Σ (c(·,e) + α)). If α is 0, it uses relative frequencies.
@SuppressWarnings("serial")
public final class TranslationTable implements Serializable {
  /// Lower counts are negligible relative to α. Most counts fall below this after a few iterations.
  private static final float MIN_COUNT = 1e-8f;

  /// The log likelihood of this part's tokens in the last E step.
  double logLikelihood;

  private final Occurrences occurrences;
  private final double alpha;
  private final double unseenWeight;

  /// The id of NULL, which equals the source vocabulary size.
  private final int nullWord;

  /// The index of each column's first entry, then the entry count.
  private final int[] columnStarts;

  private final PagedEntries entries = new PagedEntries();

  /// The sums that the M step needs, over one or more tables.
  @SuppressWarnings("serial")
  static final class Totals implements Serializable {
    final double[] bySource;
    double logLikelihood;

    Totals(int sourceVocabularySize) {
      bySource = new double[sourceVocabularySize];
    }

    void add(Totals other) {
      Arrays.setAll(bySource, e -> bySource[e] + other.bySource[e]);
      logLikelihood += other.logLikelihood;
    }
  }

  /// A subset of the counts, as [PairCounts#toKey] keys and float bits.
  record Counts(LongArrayList pairs, IntArrayList bits) implements Serializable {
    void forEach(Model2.CountConsumer sink) {
      for (int k = 0; k < pairs.size(); k++) {
        sink.accept(
            PairCounts.getSource(pairs.getLong(k)),
            PairCounts.getTarget(pairs.getLong(k)),
            Float.intBitsToFloat(bits.getInt(k)));
      }
    }
  }

  /// Creates a table with zero counts.
  TranslationTable(Corpus source, Occurrences occurrences, double alpha) {
    this.occurrences = occurrences;
    this.alpha = alpha;
    unseenWeight = computeWeight(MIN_COUNT + alpha, alpha);
    nullWord = source.vocabulary().size();
    columnStarts = new int[occurrences.getWordCount() + 1];
    int[] lastSeenWith = new int[nullWord];
    Arrays.fill(lastSeenWith, -1);
    for (int c = 0; c < occurrences.getWordCount(); c++) {
      addColumn(source, occurrences.getFirstWord() + c, lastSeenWith);
      columnStarts[c + 1] = entries.size();
    }
  }

  /// Adds an entry for NULL and for each source word that shares a sentence pair with `f`.
  private void addColumn(Corpus source, int f, int[] lastSeenWith) {
    entries.addWord(nullWord);
    for (int k = occurrences.getStart(f); k < occurrences.getStart(f + 1); k++) {
      int sentence = occurrences.getSentence(k);
      for (int offset = source.start(sentence), end = source.start(sentence + 1);
          offset < end;
          offset++) {
        int e = source.word(offset);
        if (lastSeenWith[e] != f) {
          lastSeenWith[e] = f;
          entries.addWord(e);
        }
      }
    }
  }

  /// Lets another table reuse the memory of this one, which must not be used again.
  TranslationTable releaseEntries() {
    entries.releasePages();
    return this;
  }

  Occurrences getOccurrences() {
    return occurrences;
  }

  /// Scatters t(f|e) into `probabilities`, indexed by e. Other entries are unchanged.
  void loadColumn(int f, double[] scales, double[] probabilities) {
    int c = f - occurrences.getFirstWord();
    for (int k = columnStarts[c], end = columnStarts[c + 1]; k < end; k++) {
      int e = entries.getWord(k);
      float count = entries.getCount(k);
      probabilities[e] =
          (count < MIN_COUNT ? unseenWeight : computeWeight(count + alpha, alpha)) * scales[e];
    }
  }

  /// Gathers the counts of `f` from `newCounts`, indexed by e, and resets that array to 0.
  void storeColumn(int f, double[] newCounts) {
    int c = f - occurrences.getFirstWord();
    for (int k = columnStarts[c], end = columnStarts[c + 1]; k < end; k++) {
      int e = entries.getWord(k);
      entries.setCount(k, (float) newCounts[e]);
      newCounts[e] = 0;
    }
  }

  /// Returns the counts of at least `minCount`.
  Counts selectCounts(float minCount) {
    Counts selected = new Counts(new LongArrayList(), new IntArrayList());
    for (int c = 0; c < occurrences.getWordCount(); c++) {
      for (int k = columnStarts[c], end = columnStarts[c + 1]; k < end; k++) {
        if (entries.getCount(k) >= minCount) {
          selected.pairs.add(PairCounts.toKey(entries.getWord(k), occurrences.getFirstWord() + c));
          selected.bits.add(Float.floatToRawIntBits(entries.getCount(k)));
        }
      }
    }
    return selected;
  }

  Totals computeTotals() {
    Totals totals = new Totals(nullWord + 1);
    totals.logLikelihood = logLikelihood;
    for (int c = 0; c < occurrences.getWordCount(); c++) {
      for (int k = columnStarts[c], end = columnStarts[c + 1]; k < end; k++) {
        totals.bySource[entries.getWord(k)] += entries.getCount(k) + alpha;
      }
    }
    return totals;
  }

  /// The M step: returns the reciprocal of each source word's normalizer, from the `totals` of all
  /// parts.
  static double[] computeScales(Totals totals, double alpha) {
    return Arrays.stream(totals.bySource)
        .map(total -> 1 / computeWeight(Math.max(total, MIN_COUNT), alpha))
        .toArray();
  }

  /// Returns the scales under which a table of zero counts is uniform.
  static double[] createUniformScales(Corpus source, Corpus target, double alpha) {
    double[] scales = new double[source.vocabulary().size() + 1];
    Arrays.fill(scales, 1 / computeWeight(MIN_COUNT + alpha, alpha) / target.vocabulary().size());
    return scales;
  }

  private static double computeWeight(double count, double alpha) {
    return alpha == 0 ? count : expDigamma(count);
  }

  /// Returns exp ψ(x) to five significant digits, by the asymptotic series at x + 3 and three steps
  /// of the recurrence.
  public static double expDigamma(double x) {
    double z = x + 2.5;
    double r = 1 / z;
    double series = z + r * (1.0 / 24 - r * r * (37.0 / 5760));
    return series * Math.exp(-(3 * x * x + 6 * x + 2) / (x * (x + 1) * (x + 2)));
  }
}
