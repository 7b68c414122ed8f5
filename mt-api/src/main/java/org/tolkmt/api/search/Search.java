package org.tolkmt.api.search;

import org.tolkmt.api.Component;
import org.tolkmt.api.UsageException;

/// A search algorithm for models of type `M`.
///
/// @param <M> the model type
public interface Search<M extends TranslationModel> extends Component {
  /// Returns the type of the models that [#createDecoder] accepts.
  Class<M> getModelType();

  /// Returns a decoder for `model` with its current weights.
  Decoder createDecoder(M model);

  /// Calls [#createDecoder] with a `model` whose type is known only at run time.
  ///
  /// @throws UsageException if `model` is not an instance of [#getModelType]
  default Decoder createCheckedDecoder(TranslationModel model) {
    if (!getModelType().isInstance(model)) {
      throw new UsageException(
          "the search '"
              + name()
              + "' needs a model of type "
              + getModelType().getSimpleName()
              + ", not "
              + model.getClass().getSimpleName()
              + "; choose a search of the model's engine");
    }
    return createDecoder(getModelType().cast(model));
  }
}
