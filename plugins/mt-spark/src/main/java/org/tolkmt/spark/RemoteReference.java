package org.tolkmt.spark;

import java.io.Serializable;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.tolkmt.api.Component;
import org.tolkmt.api.Context;
import org.tolkmt.api.Progress;
import org.tolkmt.api.Spec;
import org.tolkmt.api.align.AlignedCorpus;
import org.tolkmt.api.text.Corpus;
import org.tolkmt.api.text.Vocabulary;
import org.tolkmt.core.Plugins;
import org.tolkmt.core.corpus.EncodedCorpus;
import org.tolkmt.core.corpus.MappedVocabulary;
import org.tolkmt.core.corpus.PackedAlignments;

/// A serialisable handle to an object that executors map or construct instead of deserialising.
sealed interface RemoteReference extends Serializable {
  Object resolve(TaskEnvironment environment);

  /// A file or directory in the [SharedDirectory].
  record ForPath(String name) implements RemoteReference {
    @Override
    public Path resolve(TaskEnvironment environment) {
      return environment.getOrOpen(
          this,
          Path.class,
          () -> environment.sharedDirectory().get(name, TaskEnvironment.getScratchDirectory()));
    }
  }

  record ForCorpus(ForPath file) implements RemoteReference {
    @Override
    public Corpus resolve(TaskEnvironment environment) {
      return environment.getOrOpen(
          this, Corpus.class, () -> EncodedCorpus.map(file.resolve(environment), Arena.ofAuto()));
    }
  }

  record ForVocabulary(ForPath file) implements RemoteReference {
    @Override
    public Vocabulary resolve(TaskEnvironment environment) {
      return environment.getOrOpen(
          this,
          Vocabulary.class,
          () -> MappedVocabulary.open(file.resolve(environment), Arena.ofAuto()));
    }
  }

  record ForPairs(ForCorpus source, ForCorpus target, ForPath alignments)
      implements RemoteReference {
    @Override
    public AlignedCorpus resolve(TaskEnvironment environment) {
      return environment.getOrOpen(
          this,
          AlignedCorpus.class,
          () ->
              new AlignedCorpus(
                  source.resolve(environment),
                  target.resolve(environment),
                  PackedAlignments.map(alignments.resolve(environment), Arena.ofAuto())));
    }
  }

  /// A component that is recreated from its specification. `files` holds its path-valued settings.
  record ForComponent(
      Class<? extends Component> service,
      String name,
      Map<String, String> settings,
      Map<String, ForPath> files)
      implements RemoteReference {
    @Override
    public Component resolve(TaskEnvironment environment) {
      Map<String, String> values = new LinkedHashMap<>(settings);
      files.forEach((key, file) -> values.put(key, file.resolve(environment).toString()));
      return environment.getRegistry().get(service, new Spec(name, values));
    }
  }

  /// A task's context, with one thread and no cluster.
  record ForContext(long seed) implements RemoteReference {
    @Override
    public Context resolve(TaskEnvironment environment) {
      return new Context(1, seed, environment.getRegistry(), Progress.NONE);
    }
  }

  /** One plugin's jars. */
  record ForPlugin(List<ForPath> own, List<ForPath> libraries) implements RemoteReference {
    @Override
    public Plugins.Jars resolve(TaskEnvironment environment) {
      return new Plugins.Jars(
          own.stream().map(jar -> jar.resolve(environment)).toList(),
          libraries.stream().map(jar -> jar.resolve(environment)).toList());
    }
  }
}
