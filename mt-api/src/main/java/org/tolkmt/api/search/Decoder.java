package org.tolkmt.api.search;

import java.util.List;

/// Translates tokenized sentences. Implementations are thread-safe, and no result depends on
/// earlier calls.
@FunctionalInterface
public interface Decoder {
  /// Returns one n-best list for each of `inputs`, in the same order. A list has at least one
  /// hypothesis, and the best comes first.
  ///
  /// @param inputs at most [#getBatchSize] sentences of at most [#getMaxSourceLength] tokens
  /// @param nBestSize the requested number of hypotheses for each input, at least 1
  List<List<Hypothesis>> decodeBatch(List<DecoderInput> inputs, int nBestSize);

  /// Returns the n-best list of `input`, decoded as a batch of one.
  default List<Hypothesis> decode(DecoderInput input, int nBestSize) {
    return decodeBatch(List.of(input), nBestSize).getFirst();
  }

  /// Returns the maximum number of inputs in one call of [#decodeBatch]. Batches hold consecutive
  /// inputs, and do not depend on the thread count.
  default int getBatchSize() {
    return 1;
  }

  /// Returns the maximum token count of an input. The pipeline splits longer sentences.
  default int getMaxSourceLength() {
    return Integer.MAX_VALUE;
  }

  /// Returns whether a long sentence may be split after `token`: false for a non-final subword.
  default boolean canSplitAfter(String token) {
    return true;
  }

  /// Returns whether hypotheses meet the forced spans, walls and prefix of their input. If true,
  /// the decoder also fills [Hypothesis#spans], accepts empty inputs, and returns at most
  /// `nBestSize` hypotheses with distinct tokens. If false, the pipeline does all this through
  /// [Hypothesis#alignment].
  default boolean enforcesConstraints() {
    return false;
  }
}
