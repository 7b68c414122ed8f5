package org.tolkmt.pipeline.model;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.Registry;
import org.tolkmt.api.Spec;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.align.Aligner;
import org.tolkmt.api.align.Link;
import org.tolkmt.api.align.ModelAligner;
import org.tolkmt.api.align.Symmetrizer;
import org.tolkmt.core.corpus.CheckedSymmetrizer;
import org.tolkmt.core.store.ResourceArena;

/// A model's word aligner. It is loaded lazily, because translation does not need it. Thread-safe.
public final class StoredAligner {
  private final Spec spec;
  private final Path file;
  private final Registry registry;
  private final ResourceArena arena;
  private ModelAligner.@Nullable Model model;

  StoredAligner(Spec spec, Path file, Registry registry, ResourceArena arena) {
    this.arena = arena;
    this.spec = spec;
    this.file = file;
    this.registry = registry;
  }

  /// Returns the packed [Link]s. If `symmetrizer` is empty, the aligner's default is used.
  public int[] align(List<String> source, List<String> target, Optional<String> symmetrizer) {
    Aligner aligner = registry.get(Aligner.class, spec);
    ModelAligner.Result result = open(aligner).align(source, target);
    return new CheckedSymmetrizer(
            aligner.name(),
            registry.get(Symmetrizer.class, symmetrizer.orElse(aligner.getDefaultSymmetrizer())))
        .symmetrize(result.forward(), result.reverse(), source.size(), target.size());
  }

  private synchronized ModelAligner.Model open(Aligner aligner) {
    if (!(aligner instanceof ModelAligner modelAligner)) {
      throw new TolkException(file + ": " + aligner.name() + " stores no alignment model");
    }
    try {
      model =
          model == null ? arena.register(arena.register(modelAligner).load(file, arena)) : model;
      return model;
    } catch (IOException e) {
      throw TolkException.fromIoException(file, e);
    }
  }
}
