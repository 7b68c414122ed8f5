package org.tolkmt.eval;

import com.google.auto.service.AutoService;
import java.util.List;
import java.util.Locale;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.tune.Metric;

/// Translation edit rate (Snover et al. 2006) as sacreBLEU computes it. The sufficient statistics
/// are the minimum edit count over the references, and their mean length.
@AutoService(Metric.class)
public final class Ter extends AbstractComponent implements Metric {
  private static final int EDITS = 0;
  private static final int REFERENCE_LENGTH = 1;
  private static final String ASIAN = "asian";
  private static final List<String> TOKENIZERS =
      List.of(TokenizerSetting.AUTO, "tercom", ASIAN, TokenizerSetting.CHARACTERS);

  private final CaseSetting caseSetting =
      new CaseSetting(choice("case", CaseSetting.LOWER_FIRST, CaseSetting.HELP));
  private final TokenizerSetting tokenize =
      new TokenizerSetting(
          choice(TokenizerSetting.KEY, TOKENIZERS, TokenizerSetting.HELP), "tercom");

  public Ter() {
    super("ter", "edits and shifts per reference word, so lower is better; equal to sacreBLEU's");
  }

  @Override
  public Metric forTarget(Locale language, List<List<String>> references) {
    if (tokenize.lacksDefaultFor(references)) {
      throw tokenize.createUnspacedError(
          name(), "choose ter:tokenize=asian for Chinese, ter:tokenize=char");
    }
    return createVariant(tokenize.getName());
  }

  @Override
  public Metric forRanking(Locale language, List<String> targetText) {
    return createVariant(tokenize.chooseForRanking(targetText));
  }

  private Ter createVariant(String tokenizer) {
    return create(spec().with(TokenizerSetting.KEY, tokenizer), Ter::new);
  }

  @Override
  public int size() {
    return 2;
  }

  @Override
  public Judge judge(List<String> references) {
    List<long[]> tokenized = references.stream().map(this::splitReference).toList();
    double length = tokenized.stream().mapToInt(words -> words.length).average().orElseThrow();
    return translation -> {
      long[] words = splitWords(translation);
      return new double[] {
        tokenized.stream()
            .mapToInt(reference -> ShiftSearch.countEdits(words, reference))
            .min()
            .orElseThrow(),
        length
      };
    };
  }

  /** sacreBLEU normalizes references twice, which splits a possessive before a period. */
  private long[] splitReference(String text) {
    return splitWords(
        tokenize.getName().equals(ASIAN)
            ? TercomNormalizer.addSpaces(caseSetting.apply(text))
            : text);
  }

  private long[] splitWords(String text) {
    String cased = caseSetting.apply(text);
    return switch (tokenize.getName()) {
      case ASIAN -> TokenHashes.hashWords(TercomNormalizer.addSpaces(cased));
      case TokenizerSetting.CHARACTERS -> TokenHashes.hashCharacters(cased);
      default -> TokenHashes.hashWords(cased);
    };
  }

  @Override
  public double score(double[] statistics) {
    return 100
        * (statistics[REFERENCE_LENGTH] > 0
            ? statistics[EDITS] / statistics[REFERENCE_LENGTH]
            : Math.min(1, statistics[EDITS]));
  }

  @Override
  public double quality(double[] statistics) {
    return 100 - score(statistics);
  }

  @Override
  public double referenceLength(double[] statistics) {
    return statistics[REFERENCE_LENGTH];
  }

  @Override
  public String signature(int references) {
    return caseSetting.formatSignature(references)
        + (tokenize.getName().equals(ASIAN)
            ? "|tok:tercom|norm:yes|punct:yes|asian:yes"
            : "|tok:" + tokenize.getName() + "|norm:no|punct:yes|asian:no");
  }
}
