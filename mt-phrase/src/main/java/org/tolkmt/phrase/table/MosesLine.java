package org.tolkmt.phrase.table;

import java.util.List;
import org.tolkmt.api.phrase.PhraseExtractor;
import org.tolkmt.core.corpus.MosesText;
import org.tolkmt.core.corpus.Pharaoh;
import org.tolkmt.core.io.Decimals;
import org.tolkmt.core.io.LineFormatException;

/// A line of a Moses text table: `source ||| target ||| probabilities`, in a phrase table
/// optionally followed by `||| alignment ||| counts`.
///
/// @param source the source words, unescaped
/// @param target the target words, unescaped
/// @param scores the natural logarithms of the probabilities
/// @param links the word alignment, possibly empty
/// @param counts the counts of the target phrase, the source phrase and the pair; 0 if absent
@SuppressWarnings("ArrayRecordComponent")
public record MosesLine(
    List<String> source, List<String> target, double[] scores, int[] links, long[] counts) {
  /// Moses' floor for log probabilities (`LOWEST_SCORE`), which represents ln 0.
  static final double MIN_SCORE = -100;

  public static MosesLine parse(String line, int scoreCount) {
    List<List<String>> fields = MosesText.splitFields(line);
    if (fields.size() < 3 || fields.get(0).isEmpty()) {
      throw new LineFormatException("not of the form 'source ||| target ||| scores'");
    }
    if (line.indexOf('\r') >= 0) {
      throw new LineFormatException(
          "a carriage return inside the line; lines must end in line feeds");
    }
    List<String> source = fields.get(0);
    List<String> target = fields.get(1);
    if (source.size() > PhraseExtractor.MAX_LENGTH) {
      throw new LineFormatException(
          "the source phrase exceeds the limit of" + PhraseExtractor.MAX_LENGTH + " words");
    }
    source.replaceAll(MosesText::unescape);
    target.replaceAll(MosesText::unescape);
    int[] links =
        Pharaoh.parse(fields.size() > 3 ? fields.get(3) : List.of(), source.size(), target.size());
    long[] counts = new long[3];
    for (int i = 0; fields.size() > 4 && i < Math.min(counts.length, fields.get(4).size()); i++) {
      counts[i] =
          Math.max(
              0, Math.min(Integer.MAX_VALUE, Math.round(Decimals.parse(fields.get(4).get(i)))));
    }
    return new MosesLine(source, target, scores(fields.get(2), scoreCount), links, counts);
  }

  private static double[] scores(List<String> words, int count) {
    if (words.size() != count) {
      throw new LineFormatException(words.size() + " scores, but num-features is " + count);
    }
    double[] scores = new double[count];
    for (int i = 0; i < count; i++) {
      double probability = Decimals.parse(words.get(i));
      if (probability < 0 || probability > Float.MAX_VALUE) {
        throw new LineFormatException(
            "the score "
                + words.get(i)
                + " is out of range; a table holds probabilities, not logarithms");
      }
      scores[i] = Math.max(MIN_SCORE, Math.log(probability));
    }
    return scores;
  }
}
