package org.tolkmt.pipeline;

import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;

/// The statistics of a training run.
///
/// @param pairs the number of pairs kept by cleaning
/// @param dropped the number of dropped pairs, by reason
/// @param stages the cost of each executed stage, in order of completion
/// @param planned the names of all stages of the graph, including stage cache hits
/// @param metric the name of the tuning metric
/// @param signature that metric's settings, including its tokenizer
/// @param rounds the development score of each tuning round; empty without tuning
/// @param score the development score of the round whose weights were kept
/// @param unknownWords the out-of-vocabulary rate of the development set's source tokens
public record TrainingReport(
    int pairs,
    Map<String, Integer> dropped,
    List<Cost> stages,
    Set<String> planned,
    String metric,
    String signature,
    List<Double> rounds,
    OptionalDouble score,
    OptionalDouble unknownWords) {

  /// The cost of one stage, excluding the stages that it depends on.
  ///
  /// @param stage the name of its directory
  /// @param heapBytes the peak heap usage, uncollected garbage included; 0 unless [Trainer#measure]
  ///   was called
  public record Cost(String stage, double seconds, long heapBytes) {
    /// Returns the stage name without its fingerprint.
    public String parseKind() {
      return stage.substring(0, stage.lastIndexOf('-'));
    }
  }
}
