package org.tolkmt.pipeline;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.tolkmt.api.Context;
import org.tolkmt.api.work.Kernel;
import org.tolkmt.core.ProcessLocal;
import org.tolkmt.core.Workers;
import org.tolkmt.pipeline.translate.LineBatch;

/**
 * Translates a stream of lines on a context's cluster, or on its threads if it has none. Each
 * process loads the model once.
 */
public final class BulkTranslator implements AutoCloseable {
  private final ProcessLocal<TranslationSystem> root;
  private final ProcessLocal<TranslationSystem> system;
  private final Context context;

  /// Converts a line's n-best list to an output value. The restrictions of a [Kernel] apply.
  @FunctionalInterface
  public interface Format<R> extends Serializable {
    /// `line` is the 1-based line number.
    R of(TranslationSystem system, long line, List<Translation> translations);
  }

  /// `setUp` configures the loaded system in each process, such as its search and glossary.
  public BulkTranslator(
      Path model, Kernel<TranslationSystem, TranslationSystem> setUp, Context context) {
    this.context = context;
    ProcessLocal<TranslationSystem> loaded =
        new ProcessLocal<>(() -> TranslationSystem.load(model, context));
    root = loaded;
    system = new ProcessLocal<>(() -> setUp.apply(loaded.get()));
    // Load eagerly, to fail fast and so that the registry records the plugins that the workers
    // need.
    TranslationSystem rootSystem = root.get();
    try {
      system.get();
    } catch (RuntimeException e) {
      rootSystem.close();
      throw e;
    }
  }

  /// Returns the system of the calling process.
  public TranslationSystem getSystem() {
    return system.get();
  }

  /// Passes the best translation of each of `lines` to `sink`, in input order.
  public void translate(Iterator<String> lines, Consumer<String> sink) {
    translate(lines, 1, (loaded, line, translations) -> translations.get(0).text(), sink);
  }

  /// Passes each line's n-best list, converted by `format`, to `sink`, in input order.
  public <R> void translate(Iterator<String> lines, int n, Format<R> format, Consumer<R> sink) {
    ProcessLocal<TranslationSystem> processSystem = system;
    int batchSize = processSystem.get().getTranslator().decoder().getBatchSize();
    Workers.stream(
        "Translating",
        LineBatch.split(lines, batchSize),
        LineBatch.getWindowSize(batchSize),
        batch ->
            batch.translate(
                processSystem.get().getTranslator(),
                n,
                (index, translations) -> format.of(processSystem.get(), index + 1, translations)),
        results -> results.forEach(sink),
        context);
  }

  @Override
  public void close() {
    system.get().close();
    root.get().close();
  }
}
