package org.tolkmt.eval;

import com.google.auto.service.AutoService;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.UsageException;
import org.tolkmt.api.tune.Metric;

/// BLEU (Papineni et al. 2002) with sacreBLEU's defaults. The sufficient statistics are the
/// hypothesis and reference lengths, then the clipped matches and the totals of each n-gram order.
@AutoService(Metric.class)
public final class Bleu extends AbstractComponent implements Metric {
  private static final int ORDER = 4;
  private static final int LENGTH = 0;
  private static final int REFERENCE_LENGTH = 1;
  private static final int MATCHES = 2;
  private static final int TOTALS = MATCHES + ORDER;

  /** ISO 639 codes of the languages for which sacreBLEU uses {@code zh}. */
  private static final Set<String> CHINESE = Set.of("zh", "zho", "chi", "cmn");

  /** ISO 639 codes of the languages for which sacreBLEU uses MeCab, a native library. */
  private static final Set<String> MECAB_LANGUAGES = Set.of("ja", "jpn", "ko", "kor");

  private final TokenizerSetting tokenize =
      new TokenizerSetting(
          choice(TokenizerSetting.KEY, BleuTokenizers.NAMES, TokenizerSetting.HELP), "13a");
  private final CaseSetting caseSetting =
      new CaseSetting(choice("case", CaseSetting.MIXED_FIRST, CaseSetting.HELP));

  /// Whether n-gram orders above the hypothesis length are excluded from the geometric mean.
  private final boolean effectiveOrder;

  public Bleu() {
    this(false);
  }

  private Bleu(boolean effectiveOrder) {
    super("bleu", "n-gram precision with a brevity penalty; equal to sacreBLEU's");
    this.effectiveOrder = effectiveOrder;
  }

  @Override
  public Metric forSentences() {
    return createVariant(true, tokenize.setting().get());
  }

  @Override
  public Metric forTarget(Locale language, List<List<String>> references) {
    if (!tokenize.isAuto()) {
      return this;
    }
    if (CHINESE.contains(language.getLanguage())) {
      return createVariant(effectiveOrder, "zh");
    }
    if (needsMecab(language, references)) {
      throw new UsageException(
          "bleu has no default tokenizer for Japanese or Korean, where sacreBLEU uses MeCab; choose"
              + " bleu:tokenize=char, bleu:tokenize=none for text that is segmented already, or"
              + " bleu:tokenize=13a");
    }
    if (tokenize.lacksDefaultFor(references)) {
      throw tokenize.createUnspacedError(
          name(), "give the target language zh if it is Chinese, or choose bleu:tokenize=char");
    }
    return createVariant(effectiveOrder, tokenize.getName());
  }

  @Override
  public Metric forRanking(Locale language, List<String> targetText) {
    List<List<String>> texts = List.of(targetText);
    if (!tokenize.isAuto() || CHINESE.contains(language.getLanguage())) {
      return forTarget(language, texts);
    }
    return createVariant(
        effectiveOrder,
        needsMecab(language, texts)
            ? TokenizerSetting.CHARACTERS
            : tokenize.chooseForRanking(targetText));
  }

  /** Korean has spaces, so without a language only its script identifies it. */
  private static boolean needsMecab(Locale language, List<List<String>> references) {
    return language.getLanguage().isEmpty()
        ? !references.isEmpty() && Scripts.isHangul(references.get(0))
        : MECAB_LANGUAGES.contains(language.getLanguage());
  }

  private Bleu createVariant(boolean withEffectiveOrder, String tokenizer) {
    return create(spec().with(TokenizerSetting.KEY, tokenizer), () -> new Bleu(withEffectiveOrder));
  }

  @Override
  public int size() {
    return TOTALS + ORDER;
  }

  @Override
  public Judge judge(List<String> references) {
    List<long[]> tokenized = references.stream().map(this::tokenizeWords).toList();
    ReferenceNgrams ngrams = new ReferenceNgrams(tokenized, ORDER);
    int[] lengths = tokenized.stream().mapToInt(words -> words.length).toArray();
    return translation -> {
      long[] words = tokenizeWords(translation);
      int[] matches = ngrams.countMatches(words);
      double[] statistics = new double[size()];
      statistics[LENGTH] = words.length;
      statistics[REFERENCE_LENGTH] = findClosestLength(lengths, words.length);
      for (int n = 0; n < ORDER; n++) {
        statistics[MATCHES + n] = matches[n];
        statistics[TOTALS + n] = Math.max(0, words.length - n);
      }
      return statistics;
    };
  }

  /// Returns the value in `lengths` that is closest to `length`. Ties go to the shorter.
  private static int findClosestLength(int[] lengths, int length) {
    int best = lengths[0];
    for (int other : lengths) {
      int gain = Math.abs(best - length) - Math.abs(other - length);
      best = gain > 0 || (gain == 0 && other < best) ? other : best;
    }
    return best;
  }

  private long[] tokenizeWords(String text) {
    return BleuTokenizers.tokenize(tokenize.getName(), caseSetting.apply(text));
  }

  @Override
  public double score(double[] statistics) {
    double matches = 1;
    double totals = 1;
    // Exponential smoothing: the k-th order without matches gets a match count of 1 / 2^k.
    double smoothedCount = 1;
    int orderCount = 0;
    for (; orderCount < ORDER && statistics[TOTALS + orderCount] > 0; orderCount++) {
      if (statistics[MATCHES + orderCount] == 0) {
        smoothedCount /= 2;
      }
      matches *=
          statistics[MATCHES + orderCount] == 0 ? smoothedCount : statistics[MATCHES + orderCount];
      totals *= statistics[TOTALS + orderCount];
    }
    if (statistics[MATCHES] == 0 || (orderCount < ORDER && !effectiveOrder)) {
      return 0;
    }
    boolean isShort = statistics[LENGTH] < statistics[REFERENCE_LENGTH];
    double penalty = isShort ? Math.exp(1 - statistics[REFERENCE_LENGTH] / statistics[LENGTH]) : 1;
    return 100
        * penalty
        * (orderCount == ORDER
            ? Math.sqrt(Math.sqrt(matches / totals))
            : Math.pow(matches / totals, 1.0 / orderCount));
  }

  @Override
  public double referenceLength(double[] statistics) {
    return statistics[REFERENCE_LENGTH];
  }

  @Override
  public String signature(int references) {
    return caseSetting.formatSignature(references)
        + "|eff:"
        + (effectiveOrder ? "yes" : "no")
        + "|tok:"
        + tokenize.getName()
        + "|smooth:exp";
  }
}
