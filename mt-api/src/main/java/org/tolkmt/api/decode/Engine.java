package org.tolkmt.api.decode;

import java.util.List;
import java.util.Map;
import org.tolkmt.api.Component;
import org.tolkmt.api.UsageException;
import org.tolkmt.api.search.Search;

/// A translation method: the features, search, text steps and tuner that a system has by default.
/// All engines share the text processing, the training stages and the model directory. An engine
/// whose model is not log-linear implements [ModelEngine].
public interface Engine extends Component {
  /// Returns the specs of the default [FeatureProvider]s.
  List<String> features();

  /// Returns the spec of the default [Search].
  String search();

  /// Returns the specs of the source side's text steps. A step that does not apply to the chosen
  /// tokenizer is dropped.
  default List<String> getSourceSteps() {
    return getTargetSteps();
  }

  /// Returns the specs of the target side's text steps, which are filtered like
  /// [#getSourceSteps()].
  default List<String> getTargetSteps() {
    return List.of("truecase");
  }

  /// Returns the spec of the default tuner, or `none` to skip tuning.
  default String getTuner() {
    return "none";
  }

  /// Returns initial weights that replace a feature's own. Each key is a spec: its weights apply to
  /// the first feature of that name if that has the key's settings, as in `lm:text=parallel`.
  default Map<String, List<Float>> getInitialWeights() {
    return Map.of();
  }

  /// Checks that this engine can translate from the language named `source` to `target`.
  ///
  /// @throws UsageException if it cannot
  default void requireLanguages(String source, String target) {}
}
