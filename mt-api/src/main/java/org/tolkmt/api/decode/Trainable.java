package org.tolkmt.api.decode;

import java.io.IOException;
import java.nio.file.Path;
import org.tolkmt.api.Component;
import org.tolkmt.api.Context;

/// A component whose training output is stored in the model directory.
///
/// @param <T> the type that [#load] returns
public interface Trainable<T> extends Component {
  /// Returns the data that [#train] reads. Training runs again only when that data changes.
  default FeatureProvider.Needs needs() {
    return FeatureProvider.Needs.NOTHING;
  }

  /// Trains on `data`, and writes the result into the empty `directory`.
  ///
  /// @throws IOException if writing fails
  default void train(FeatureProvider.TrainingData data, Path directory, Context context)
      throws IOException {}

  /// Opens the files in `stored`. The time should not depend on their size.
  ///
  /// @throws IOException if reading fails
  T load(FeatureProvider.Stored stored) throws IOException;
}
