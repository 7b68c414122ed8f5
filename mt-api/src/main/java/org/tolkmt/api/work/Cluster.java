package org.tolkmt.api.work;

import java.nio.file.Path;
import java.util.Iterator;
import org.tolkmt.api.Context;

/// Remote workers that process [Parts]. If a [Context] has a cluster, the local machine also keeps
/// corpora on disk instead of on the heap.
public interface Cluster extends AutoCloseable {
  /// Distributes `parts` to the workers, in tasks of at least `partsPerTask` parts except for the
  /// last. The parts need not fit in memory together.
  <T> Parts<T> scatter(Iterator<T> parts, int partsPerTask, Context context);

  /// Returns the number of tasks to split a job into so that all workers are busy.
  int getTaskCount();

  /// Returns a local temporary directory, which [#close] deletes.
  Path getScratchDirectory();

  /// Returns the path of a local copy of `uri`, such as `hdfs://host/corpus/train`. It copies the
  /// file or directory at `uri` or, if there is none, the files whose names add an extension to it.
  Path fetch(String uri);

  /// Uploads the changes at the paths returned by [#fetch] to their URIs.
  void uploadChanges();

  /// Releases the connection, and deletes the temporary files.
  @Override
  void close();
}
