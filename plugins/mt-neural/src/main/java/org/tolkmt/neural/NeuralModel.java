package org.tolkmt.neural;

import java.util.List;
import org.tolkmt.api.search.TranslationModel;
import org.tolkmt.neural.network.Network;
import org.tolkmt.neural.network.NetworkVocabulary;
import org.tolkmt.neural.network.Parameters;

/// A trained network. A translation's score is its length-normalized log probability.
record NeuralModel(
    Network network, Parameters parameters, NetworkVocabulary source, NetworkVocabulary target)
    implements TranslationModel {
  /// Returns the natural log probability of each translation. `sentence` and all `translations`
  /// must be shorter than [NetworkVocabulary#MAX_LENGTH].
  double[] computeLogProbabilities(List<String> sentence, List<List<String>> translations) {
    return new Shard(
            List.of(source.encode(sentence)), translations.stream().map(target::encode).toList())
        .computeLogProbabilities(network);
  }
}
