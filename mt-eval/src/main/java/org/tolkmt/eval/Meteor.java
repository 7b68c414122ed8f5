package org.tolkmt.eval;

import com.google.auto.service.AutoService;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import opennlp.tools.stemmer.PorterStemmer;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.Setting;
import org.tolkmt.api.tune.Metric;
import org.tolkmt.core.corpus.WhiteSpace;

/// METEOR (Lavie and Agarwal 2007) with NLTK's greedy matching, by default on `13a` tokens. The
/// corpus score is the mean sentence score. The sufficient statistics are the sum of the sentence
/// scores, the sentence count and the mean reference length.
@AutoService(Metric.class)
public final class Meteor extends AbstractComponent implements Metric {
  private static final double ALPHA = 0.9;
  private static final double BETA = 3;
  private static final double GAMMA = 0.5;
  private static final int UNMATCHED = -1;
  private static final List<String> TOKENIZERS =
      List.of(TokenizerSetting.AUTO, "13a", TokenizerSetting.CHARACTERS);

  private final Setting<String> language =
      choice(
          "language", List.of("en", "other"), "only English words also match by stem and synonym");
  private final TokenizerSetting tokenize =
      new TokenizerSetting(choice(TokenizerSetting.KEY, TOKENIZERS, TokenizerSetting.HELP), "13a");

  private record Word(String text, String stem) {}

  public Meteor() {
    super("meteor", "F-score of words, stems and synonyms, with a fragmentation penalty");
  }

  @Override
  public Metric forTarget(Locale targetLanguage, List<List<String>> references) {
    if (tokenize.lacksDefaultFor(references)) {
      throw tokenize.createUnspacedError(name(), "choose meteor:tokenize=char");
    }
    return createVariant(tokenize.getName());
  }

  @Override
  public Metric forRanking(Locale targetLanguage, List<String> targetText) {
    return createVariant(tokenize.chooseForRanking(targetText));
  }

  private Meteor createVariant(String tokenizer) {
    return create(spec().with(TokenizerSetting.KEY, tokenizer), Meteor::new);
  }

  @Override
  public int size() {
    return 3;
  }

  @Override
  public Judge judge(List<String> references) {
    List<List<Word>> tokenized = references.stream().map(this::tokenizeWords).toList();
    double length = tokenized.stream().mapToInt(List::size).average().orElseThrow();
    return translation -> {
      List<Word> words = tokenizeWords(translation);
      return new double[] {
        tokenized.stream()
            .mapToDouble(reference -> score(alignWords(words, reference), reference.size()))
            .max()
            .orElseThrow(),
        1,
        length
      };
    };
  }

  private List<Word> tokenizeWords(String text) {
    PorterStemmer stemmer = new PorterStemmer();
    String spaced =
        tokenize.getName().equals(TokenizerSetting.CHARACTERS)
            ? text.codePoints().mapToObj(Character::toString).collect(Collectors.joining(" "))
            : Tokenizer13a.addSpaces(text);
    return WhiteSpace.split(spaced.toLowerCase(Locale.ROOT), WhiteSpace::isUnicodeSpace).stream()
        .map(word -> new Word(word, stemmer.stem(word)))
        .toList();
  }

  /// Returns each word's aligned position in `reference`, or `UNMATCHED`. The exact, stem and
  /// synonym stages each run from right to left.
  private int[] alignWords(List<Word> words, List<Word> reference) {
    List<Function<Word, Predicate<Word>>> stages =
        List.of(
            word -> other -> other.text.equals(word.text),
            word -> other -> other.stem.equals(word.stem),
            word -> {
              // As in NLTK, synonyms are looked up for the stems, not the surface forms.
              Set<String> synonyms = WordNet.getSynonyms(word.stem);
              return other -> synonyms.contains(other.stem);
            });
    int[] alignedPositions = new int[words.size()];
    Arrays.fill(alignedPositions, UNMATCHED);
    BitSet unmatched = new BitSet();
    unmatched.set(0, reference.size());
    for (Function<Word, Predicate<Word>> stage : isEnglish() ? stages : stages.subList(0, 1)) {
      for (int i = words.size() - 1; i >= 0; i--) {
        if (alignedPositions[i] == UNMATCHED && !unmatched.isEmpty()) {
          alignedPositions[i] = takeLastMatch(reference, unmatched, stage.apply(words.get(i)));
        }
      }
    }
    return alignedPositions;
  }

  private static int takeLastMatch(
      List<Word> reference, BitSet unmatched, Predicate<Word> isMatch) {
    for (int j = unmatched.length() - 1; j >= 0; j = unmatched.previousSetBit(j - 1)) {
      if (isMatch.test(reference.get(j))) {
        unmatched.clear(j);
        return j;
      }
    }
    return UNMATCHED;
  }

  private static double score(int[] alignedPositions, int referenceLength) {
    double matches = 0;
    int chunks = 0;
    for (int i = 0; i < alignedPositions.length; i++) {
      if (alignedPositions[i] != UNMATCHED) {
        matches++;
        chunks +=
            i > 0
                    && alignedPositions[i - 1] != UNMATCHED
                    && alignedPositions[i - 1] + 1 == alignedPositions[i]
                ? 0
                : 1;
      }
    }
    if (matches == 0) {
      return 0;
    }
    double precision = matches / alignedPositions.length;
    double recall = matches / referenceLength;
    return precision
        * recall
        / (ALPHA * precision + (1 - ALPHA) * recall)
        * (1 - GAMMA * Math.pow(chunks / matches, BETA));
  }

  private boolean isEnglish() {
    return language.get().equals("en");
  }

  @Override
  public double score(double[] statistics) {
    return statistics[1] == 0 ? 0 : 100 * statistics[0] / statistics[1];
  }

  @Override
  public double referenceLength(double[] statistics) {
    return statistics[2];
  }

  @Override
  public String signature(int references) {
    return "nrefs:"
        + references
        + "|case:lc|tok:"
        + tokenize.getName()
        + "|variant:nltk|stem:"
        + (isEnglish() ? "porter|syn:wordnet-3.0" : "no|syn:no")
        + "|mean:sentence";
  }
}
