package org.tolkmt.api.text;

import java.util.List;
import java.util.Optional;
import org.tolkmt.api.Component;

/// A filter that removes noisy sentence pairs from the training corpus.
public interface Cleaner extends Component {
  /// Returns the reason for dropping the pair of the tokens `source` and `target`, or empty to keep
  /// it. Dropped pairs are counted by reason, so a reason must not quote the pair. A pair with an
  /// empty side must be dropped.
  Optional<String> reasonToDrop(List<String> source, List<String> target);
}
