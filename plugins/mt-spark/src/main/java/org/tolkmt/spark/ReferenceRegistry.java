package org.tolkmt.spark;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ClassUtils;
import org.tolkmt.api.Component;
import org.tolkmt.api.Context;
import org.tolkmt.api.Registry;
import org.tolkmt.api.Setting;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.UsageException;
import org.tolkmt.api.align.AlignedCorpus;
import org.tolkmt.api.text.Corpus;
import org.tolkmt.api.text.Vocabulary;
import org.tolkmt.core.Plugins;
import org.tolkmt.core.corpus.EncodedCorpus;
import org.tolkmt.core.corpus.MappedVocabulary;
import org.tolkmt.core.corpus.PackedAlignments;
import org.tolkmt.core.io.AtomicFile;

/// Creates the driver's [RemoteReference]s. Each referenced object is copied to the
/// [SharedDirectory] once; a file is copied again if it changes.
final class ReferenceRegistry {
  private final SharedDirectory sharedDirectory;
  private final Path scratch;
  private final Map<Map.Entry<Path, FileSnapshot>, RemoteReference.ForPath> paths = new HashMap<>();
  private final IdentityHashMap<Object, RemoteReference.ForPath> stored = new IdentityHashMap<>();

  ReferenceRegistry(SharedDirectory sharedDirectory, Path scratch) {
    this.sharedDirectory = sharedDirectory;
    this.scratch = scratch;
  }

  /// Returns a [RemoteReference] to `object`, or `object` itself if it needs none.
  synchronized Object replace(Object object, Context context) {
    return switch (object) {
      case Component component -> forComponent(component, context.registry());
      case Serializable _ -> object;
      case Context other -> new RemoteReference.ForContext(other.seed());
      case Path path -> forPath(path);
      case Corpus corpus -> forCorpus(corpus, context);
      case Vocabulary words ->
          new RemoteReference.ForVocabulary(
              store(words, file -> MappedVocabulary.write(words, file)));
      case AlignedCorpus pairs ->
          new RemoteReference.ForPairs(
              forCorpus(pairs.source(), context),
              forCorpus(pairs.target(), context),
              store(
                  pairs,
                  file ->
                      (pairs.alignments() instanceof PackedAlignments packed
                              ? packed
                              : PackedAlignments.of(pairs.size(), context, pairs.alignments()))
                          .write(file)));
      default ->
          throw new TolkException(
              object.getClass().getName()
                  + " is not serialisable, so the work that uses it cannot be distributed");
    };
  }

  /// Returns references to the plugins in use in `registry`, excluding this plugin.
  synchronized List<RemoteReference.ForPlugin> forPlugins(Registry registry) {
    Path ownJar = Plugins.findCodeSource(ReferenceRegistry.class).orElseThrow();
    return (registry instanceof Plugins plugins
            ? plugins.getUsedPlugins()
            : List.<Plugins.Jars>of())
        .stream()
            .filter(jars -> !jars.own().contains(ownJar))
            .map(jars ->
                new RemoteReference.ForPlugin(
                    jars.own().stream().map(this::forPath).toList(),
                    jars.libraries().stream().map(this::forPath).toList()))
            .toList();
  }

  private RemoteReference.ForPath forPath(Path path) {
    if (AtomicFile.isDevice(path)) {
      throw new UsageException(
          path + " can be read only once, and every executor needs it; use a regular file");
    }
    Path file = path.toAbsolutePath();
    return paths.computeIfAbsent(
        Map.entry(file, SparkInvoker.call(() -> FileSnapshot.of(file))),
        key -> new RemoteReference.ForPath(SparkInvoker.call(() -> sharedDirectory.put(file))));
  }

  private RemoteReference.ForCorpus forCorpus(Corpus corpus, Context context) {
    return new RemoteReference.ForCorpus(
        store(
            corpus,
            file ->
                (corpus instanceof EncodedCorpus encoded
                        ? encoded
                        : EncodedCorpus.select(
                            corpus, IntStream.range(0, corpus.size()).toArray(), context))
                    .write(file)));
  }

  private RemoteReference.ForPath store(Object object, Consumer<Path> writer) {
    return stored.computeIfAbsent(
        object,
        key -> {
          Path file = scratch.resolve(UUID.randomUUID().toString());
          writer.accept(file);
          return forPath(file);
        });
  }

  private RemoteReference.ForComponent forComponent(Component component, Registry registry) {
    Class<? extends Component> service =
        ClassUtils.getAllInterfaces(component.getClass()).stream()
            .filter(Component.class::isAssignableFrom)
            .<Class<? extends Component>>map(type -> type.asSubclass(Component.class))
            .filter(
                type -> registry.getAll(type).stream().anyMatch(component.getClass()::isInstance))
            .findFirst()
            .orElseThrow(() ->
                new TolkException(
                    component.name()
                        + " is not a registered service, so executors cannot instantiate it"));
    Map<String, RemoteReference.ForPath> files = new HashMap<>();
    for (Setting<?> setting : component.settings()) {
      setting.toPath().ifPresent(path -> files.put(setting.key(), forPath(path)));
    }
    return new RemoteReference.ForComponent(
        service, component.name(), component.spec().settings(), files);
  }
}
