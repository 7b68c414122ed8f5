package org.tolkmt.api.tune;

import org.tolkmt.api.Component;
import org.tolkmt.api.Context;

/// The optimizer of one tuning round. The caller decodes, adds the n-best lists to the pool,
/// repeats, and keeps the weights of the best round.
public interface Tuner extends Component {
  /// Returns weights that improve the metric of the 1-best candidates. Only their direction
  /// matters, not their norm.
  ///
  /// @param pool the candidates of all rounds so far
  /// @param initialWeights the weights of the latest round; read-only
  /// @param context the thread count and the random seed
  /// @return finite weights, as many as `initialWeights`
  double[] optimize(CandidatePool pool, double[] initialWeights, Context context);
}
