package org.tolkmt.api.decode;

import java.util.List;
import org.tolkmt.api.search.TranslationModel;

/// An engine that trains and loads its own model instead of combining features. Its hypotheses have
/// one feature value, the score.
///
/// @param <M> the model type, which the search that [#search] names must accept
public interface ModelEngine<M extends TranslationModel> extends Engine, Trainable<M> {
  @Override
  default List<String> features() {
    return List.of();
  }
}
