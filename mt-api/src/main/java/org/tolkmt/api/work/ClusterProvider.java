package org.tolkmt.api.work;

import org.tolkmt.api.Component;

/// Connects to one type of [Cluster].
public interface ClusterProvider extends Component {
  /// Connects to the cluster at the URL `master`. The caller must close the result.
  Cluster connect(String master);
}
