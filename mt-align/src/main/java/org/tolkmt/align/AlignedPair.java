package org.tolkmt.align;

import java.io.Serializable;
import java.util.List;
import org.tolkmt.core.corpus.Pharaoh;

/// A tokenized sentence pair and its word alignment.
///
/// @param source the source tokens
/// @param target the target tokens
/// @param links the packed [org.tolkmt.api.align.Link]s, in ascending order
/// @param score the aligner's score of the pair, or 0 if it was aligned without a model
@SuppressWarnings("ArrayRecordComponent")
public record AlignedPair(List<String> source, List<String> target, int[] links, double score)
    implements Serializable {
  /// Returns the alignment in Pharaoh format, such as `0-0 1-2`.
  public String toPharaoh() {
    return Pharaoh.format(links);
  }
}
