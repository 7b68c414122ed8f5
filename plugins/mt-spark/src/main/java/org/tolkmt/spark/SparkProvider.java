package org.tolkmt.spark;

import com.google.auto.service.AutoService;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.work.Cluster;
import org.tolkmt.api.work.ClusterProvider;

/// The provider behind `--spark`. It loads no Spark class until [#connect] is called.
@AutoService(ClusterProvider.class)
public final class SparkProvider extends AbstractComponent implements ClusterProvider {
  public SparkProvider() {
    super("spark", "Apache Spark's executors");
  }

  @Override
  public Cluster connect(String master) {
    return SparkCluster.connect(master);
  }
}
