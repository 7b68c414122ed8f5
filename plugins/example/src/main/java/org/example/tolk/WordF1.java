package org.example.tolk;

import com.google.auto.service.AutoService;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.tune.Metric;

/// The F1 score of words against the first reference. The statistics are the match count, the
/// translation length and the reference length.
@AutoService(Metric.class)
public final class WordF1 extends AbstractComponent implements Metric {
  private static final Pattern WORD = Pattern.compile("\\S+");

  public WordF1() {
    super("word-f1", "the harmonic mean of the precision and the recall of words");
  }

  @Override
  public int size() {
    return 3;
  }

  @Override
  public Judge judge(List<String> references) {
    List<String> reference = splitWords(references.get(0));
    return translation -> {
      List<String> words = splitWords(translation);
      List<String> unmatched = new ArrayList<>(reference);
      words.forEach(unmatched::remove);
      return new double[] {reference.size() - unmatched.size(), words.size(), reference.size()};
    };
  }

  private static List<String> splitWords(String text) {
    return WORD.matcher(text).results().map(word -> word.group()).toList();
  }

  @Override
  public double score(double[] statistics) {
    return statistics[0] == 0 ? 0 : 200 * statistics[0] / (statistics[1] + statistics[2]);
  }

  @Override
  public double referenceLength(double[] statistics) {
    return statistics[2];
  }
}
