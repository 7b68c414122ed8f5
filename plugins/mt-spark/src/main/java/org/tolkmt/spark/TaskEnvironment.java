package org.tolkmt.spark;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import org.apache.spark.SparkEnv;
import org.apache.spark.util.Utils;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.Registry;
import org.tolkmt.core.Plugins;

/// Gives a task access to the files of the [SharedDirectory]. Opened resources are cached for the
/// executor's later tasks.
record TaskEnvironment(SharedDirectory sharedDirectory, List<RemoteReference.ForPlugin> plugins)
    implements Serializable {
  /// Keyed by work directory URI, because one driver process may use several clusters.
  private static final Map<String, ExecutorCache> CACHES = new ConcurrentHashMap<>();

  private static final class ExecutorCache {
    final Map<Object, Object> opened = new HashMap<>();

    /// Only the most recent kernel is cached, because a kernel may reference a whole model.
    String kernelName = "";

    @Nullable Object kernel;
  }

  /// Returns a local directory of the executor, which Spark deletes on exit.
  static Path getScratchDirectory() {
    return Path.of(Utils.getLocalDir(SparkEnv.get().conf()));
  }

  private ExecutorCache getCache() {
    return CACHES.computeIfAbsent(sharedDirectory.uri(), uri -> new ExecutorCache());
  }

  static void removeCache(SharedDirectory sharedDirectory) {
    CACHES.remove(sharedDirectory.uri());
  }

  <T> T getOrOpen(Object key, Class<T> type, Callable<T> opener) {
    ExecutorCache cache = getCache();
    synchronized (cache) {
      Object value = cache.opened.get(key);
      if (value == null) {
        value = SparkInvoker.call(opener);
        cache.opened.put(key, value);
      }
      return type.cast(value);
    }
  }

  /// Caches the driver's `registry`, so that tasks in the driver's process share it.
  void setRegistry(Registry registry) {
    ExecutorCache cache = getCache();
    synchronized (cache) {
      cache.opened.put(plugins, registry);
    }
  }

  Registry getRegistry() {
    return getOrOpen(
        plugins,
        Registry.class,
        () ->
            Plugins.of(
                Plugins.class.getClassLoader(),
                plugins.stream().map(plugin -> plugin.resolve(this)).toList()));
  }

  /// Deserialises the kernel in file `name`, once per executor for all tasks of a job.
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  <K> K loadKernel(String name) {
    ExecutorCache cache = getCache();
    synchronized (cache) {
      if (!cache.kernelName.equals(name)) {
        cache.kernel = null;
        cache.kernelName = "";
        read(name).forEachRemaining(kernel -> cache.kernel = kernel);
        cache.kernelName = name;
      }
      return (K) Objects.requireNonNull(cache.kernel);
    }
  }

  <T> Iterator<T> read(String name) {
    return SparkInvoker.call(() -> ObjectFile.read(sharedDirectory.open(name), this));
  }

  /// Writes `objects`, each mapped by `replacer`, to a new file, and returns its name.
  String write(Iterator<?> objects, UnaryOperator<Object> replacer) {
    String name = sharedDirectory.createUniqueName();
    return SparkInvoker.call(() -> {
      ObjectFile.write(objects, sharedDirectory.create(name), replacer);
      return name;
    });
  }

  String write(Iterator<?> objects) {
    return write(objects, object -> object);
  }
}
