package org.tolkmt.text;

import com.ibm.icu.text.BreakIterator;
import com.ibm.icu.util.ULocale;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Splits a line at Unicode sentence boundaries (UAX #29). A missed boundary is less harmful than a
/// false one, so a possible abbreviation or ordinal never ends a sentence. ICU's abbreviation lists
/// are not used, because they also match word suffixes, as in "Wasser."
final class SentenceBreaker {
  private static final String TERMINATORS = ".!?。！？।॥؟۔։።";

  private static final Pattern ABBREVIATION =
      Pattern.compile(
          """
          (?<![\\p{L}\\p{M}\\p{N}'’])
          (?: \\p{Lu}                                          # an initial
            | \\d{1,2}                                         # an ordinal
            | \\p{L}\\.\\p{L}                                    # z.B.
            | [A-Za-z&&[^AEIOUYaeiouy]][a-z&&[^aeiouy]]{1,3}  # no vowel: Mrs.
            | Prof|MM|Mme|Mlle|Sra|Sig|Dott|Gen|Col|Capt|Rev|Sen|Rep|Gov|Hon|Art|Abs|No|ca|डॉ
          ) \\.\\s*$
          """,
          Pattern.COMMENTS);

  private static final int MAX_ABBREVIATION_LENGTH = 16;

  private static final ThreadLocal<BreakIterator> BOUNDARIES =
      ThreadLocal.withInitial(() -> BreakIterator.getSentenceInstance(ULocale.ROOT));

  private SentenceBreaker() {}

  static List<String> split(String line) {
    if (!hasLetterAfterTerminator(line)) {
      return List.of(line);
    }
    BreakIterator boundaries = BOUNDARIES.get();
    boundaries.setText(line);
    Matcher abbreviation = ABBREVIATION.matcher(line).useTransparentBounds(true);
    List<String> sentences = new ArrayList<>();
    int start = 0;
    for (int end = boundaries.next(); end != BreakIterator.DONE; end = boundaries.next()) {
      if (end < line.length()
          && !Character.isLowerCase(line.codePointAt(end))
          && !abbreviation.region(Math.max(start, end - MAX_ABBREVIATION_LENGTH), end).find()) {
        sentences.add(line.substring(start, end));
        start = end;
      }
    }
    sentences.add(line.substring(start));
    return List.copyOf(sentences);
  }

  private static boolean hasLetterAfterTerminator(String line) {
    boolean letterFollows = false;
    for (int i = line.length() - 1; i >= 0; i--) {
      if (letterFollows && TERMINATORS.indexOf(line.charAt(i)) >= 0) {
        return true;
      }
      letterFollows |= Character.isLetter(line.charAt(i));
    }
    return false;
  }
}
