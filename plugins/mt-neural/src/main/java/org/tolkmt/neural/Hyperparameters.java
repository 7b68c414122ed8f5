package org.tolkmt.neural;

/// The training hyperparameters.
///
/// @param maxSeconds the time limit, which may be infinite
/// @param peakLearningRate the scale of the learning rate schedule
/// @param warmUpUpdates the length of the linear warm-up
/// @param labelSmoothing the probability mass that is distributed uniformly over all symbols
/// @param checkpointInterval the number of updates between checkpoints
/// @param maxCheckpointsWithoutGain the early stopping limit
record Hyperparameters(
    int maxUpdates,
    double maxSeconds,
    int shardsPerBatch,
    double peakLearningRate,
    int warmUpUpdates,
    double dropoutRate,
    double labelSmoothing,
    int checkpointInterval,
    int maxCheckpointsWithoutGain) {
  /// Returns the fraction of `maxUpdates` or of `maxSeconds` that is used, whichever is larger.
  double getProgress(int update, double elapsedSeconds) {
    return Math.max((double) update / maxUpdates, elapsedSeconds / maxSeconds);
  }

  /// Linear warm-up, times a linear decay to 0 in [#getProgress], so that a time-limited run also
  /// converges.
  double getLearningRate(int update, double elapsedSeconds) {
    return peakLearningRate
        * Math.min(1, (double) update / warmUpUpdates)
        * Math.max(0, 1 - getProgress(update - 1, elapsedSeconds));
  }
}
