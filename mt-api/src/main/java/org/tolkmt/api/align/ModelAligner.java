package org.tolkmt.api.align;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import org.tolkmt.api.Context;
import org.tolkmt.api.text.Corpus;

/// An [Aligner] whose model can be stored and applied to new sentence pairs.
public interface ModelAligner extends Aligner {
  /// Trains on `source` and `target`, which have equally many sentences. On those pairs, the model
  /// gives the same alignments as [#align(Corpus, Corpus, Context)].
  Model train(Corpus source, Corpus target, Context context);

  /// Aligns like [#align(Corpus, Corpus, Context)], and also saves the model to the new `file`.
  ///
  /// @throws IOException if writing fails
  default Directions align(Corpus source, Corpus target, Path file, Context context)
      throws IOException {
    Model model = train(source, target, context);
    model.save(file);
    IntFunction<Result> results = pair -> model.align(source.words(pair), target.words(pair));
    return new Directions(
        pair -> results.apply(pair).forward(), pair -> results.apply(pair).reverse());
  }

  /// Opens a `file` written by [Model#save]. The model is valid until `arena` closes.
  ///
  /// @throws IOException if reading fails
  Model load(Path file, Arena arena) throws IOException;

  /// A trained alignment model. Thread-safe.
  interface Model {
    /// Aligns the tokens `source` and `target`, which may include unknown words.
    Result align(List<String> source, List<String> target);

    /// Writes the model to the new `file`.
    ///
    /// @throws IOException if writing fails
    void save(Path file) throws IOException;
  }

  /// The alignments and the score of one sentence pair.
  ///
  /// @param forward the [Link]s of [Aligner.Directions#forward()], in ascending order
  /// @param reverse the links of [Aligner.Directions#reverse()], in ascending order
  /// @param score higher if the two sides are more likely translations; always finite
  @SuppressWarnings("ArrayRecordComponent")
  record Result(int[] forward, int[] reverse, double score) {}
}
