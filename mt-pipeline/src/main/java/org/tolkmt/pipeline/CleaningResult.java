package org.tolkmt.pipeline;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.text.Cleaner;
import org.tolkmt.api.text.Corpus;
import org.tolkmt.core.Parallel;

/// The result of applying a [Cleaner] to a corpus.
///
/// @param kept the 0-based indices of the pairs to keep
/// @param dropped the number of dropped pairs, by reason
@SuppressWarnings("ArrayRecordComponent")
public record CleaningResult(int[] kept, Map<String, Integer> dropped) {
  private static final Logger LOG = LoggerFactory.getLogger(CleaningResult.class);

  /// Applies `cleaner` to every pair, and logs the counts.
  ///
  /// @throws TolkException if all pairs are dropped
  public static CleaningResult of(Cleaner cleaner, Corpus source, Corpus target, int threads) {
    List<Optional<String>> reasons =
        Parallel.map(
            threads,
            source.size(),
            line -> cleaner.reasonToDrop(source.words(line), target.words(line)));
    IntArrayList kept = new IntArrayList();
    Map<String, Integer> dropped = new LinkedHashMap<>();
    for (int line = 0; line < reasons.size(); line++) {
      if (reasons.get(line).isPresent()) {
        dropped.merge(reasons.get(line).get(), 1, Integer::sum);
      } else {
        kept.add(line);
      }
    }
    StringJoiner report = new StringJoiner(", ", "; dropped ", "").setEmptyValue("");
    dropped.forEach((reason, lines) -> report.add(lines + " where " + reason));
    if (kept.isEmpty() && source.size() > 0) {
      throw new TolkException("no usable sentence pair is left" + report);
    }
    LOG.info("Kept {} of {} pairs{}", kept.size(), source.size(), report);
    return new CleaningResult(kept.toIntArray(), dropped);
  }
}
