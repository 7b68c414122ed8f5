package org.tolkmt.pipeline;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Gatherers;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.Context;
import org.tolkmt.api.Progress;
import org.tolkmt.api.Registry;
import org.tolkmt.api.Spec;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.decode.Rescorer;
import org.tolkmt.api.search.DecoderInput;
import org.tolkmt.api.search.FeatureVector;
import org.tolkmt.api.search.Search;
import org.tolkmt.api.text.DocumentFormat;
import org.tolkmt.api.text.FileType;
import org.tolkmt.api.text.Piece;
import org.tolkmt.core.Parallel;
import org.tolkmt.core.Plugins;
import org.tolkmt.core.io.AtomicFile;
import org.tolkmt.core.store.ResourceArena;
import org.tolkmt.pipeline.config.ComponentSelection;
import org.tolkmt.pipeline.config.SpecMerger;
import org.tolkmt.pipeline.corrections.CorrectionFeature;
import org.tolkmt.pipeline.corrections.CorrectionIndex;
import org.tolkmt.pipeline.model.LoadedModel;
import org.tolkmt.pipeline.model.Manifest;
import org.tolkmt.pipeline.model.ModelToml;
import org.tolkmt.pipeline.translate.GlossaryIndex;
import org.tolkmt.pipeline.translate.LineOptions;
import org.tolkmt.pipeline.translate.LineTranslator;
import org.tolkmt.pipeline.translate.NBestReranker;

/**
 * A trained system that translates raw text. Thread-safe.
 *
 * <pre>{@code
 * TranslationSystem.trainer("de", "en").train(corpus).tune(devSet).into(Path.of("model"));
 * try (TranslationSystem system = TranslationSystem.load(Path.of("model"))) {
 *   system.translate("Was für ein Haus!").text();
 * }
 * }</pre>
 */
public final class TranslationSystem implements AutoCloseable {

  private final LoadedModel model;
  private final Context context;
  private final CorrectionIndex correctionIndex;
  private final ResourceArena arena;

  /// Shared with derived systems, because the root's arena keeps each rescorer until it closes.
  private final Map<Spec, NBestReranker> rerankers;

  /// True for the root system from [#load], false for systems derived from it.
  private final boolean ownsArena;

  private volatile @Nullable LineTranslator translator;

  private TranslationSystem(
      LineTranslator translator,
      Context context,
      CorrectionIndex correctionIndex,
      ResourceArena arena,
      Map<Spec, NBestReranker> rerankers,
      boolean ownsArena) {
    this.rerankers = rerankers;
    this.arena = arena;
    this.ownsArena = ownsArena;
    model = translator.model();
    this.translator = translator;
    this.context = context;
    this.correctionIndex = correctionIndex;
  }

  /// Returns a builder that trains a system from `sourceLanguage` to `targetLanguage`.
  public static Trainer trainer(String sourceLanguage, String targetLanguage) {
    return new Trainer(sourceLanguage, targetLanguage);
  }

  /// Returns a builder that retunes the model in `modelDirectory`.
  public static Retuner retuner(Path modelDirectory) {
    return new Retuner(modelDirectory);
  }

  /// Loads the model in `modelDirectory`. Its files are memory-mapped rather than read. Keep the
  /// result to close it: closing a system derived by a `with` method unmaps nothing.
  public static TranslationSystem load(Path modelDirectory) {
    return load(modelDirectory, Plugins.defaultContext());
  }

  /// Loads the model in `modelDirectory`, using the thread count, plugins and progress listener of
  /// `context`.
  public static TranslationSystem load(Path modelDirectory, Context context) {
    ResourceArena arena = new ResourceArena();
    try {
      TranslationSystem system = load(modelDirectory, context, arena);
      return new TranslationSystem(
          system.getTranslator(), context, system.correctionIndex, arena, system.rerankers, true);
    } catch (RuntimeException e) {
      arena.close();
      throw e;
    }
  }

  private static TranslationSystem load(Path modelDirectory, Context context, ResourceArena arena) {
    Manifest manifest = ModelToml.read(modelDirectory);
    Registry registry = context.registry();
    LineTranslator baseTranslator = LineTranslator.open(modelDirectory, manifest, registry, arena);
    Corrections corrections = new Corrections(modelDirectory);
    CorrectionIndex index = new CorrectionIndex(corrections, baseTranslator, registry);
    Optional<NBestReranker> reranker =
        manifest
            .rescorer()
            .map(component ->
                LoadedModel.withManifestContext(
                    modelDirectory,
                    manifest,
                    () ->
                        NBestReranker.of(
                            NBestReranker.resolveSpec(component, modelDirectory, registry),
                            baseTranslator.model(),
                            registry,
                            arena)));
    LineOptions options =
        baseTranslator.options().withCorrections(Optional.of(index)).withReranker(reranker);
    TranslationSystem system =
        new TranslationSystem(
            baseTranslator.withOptions(options),
            context,
            index,
            arena,
            new ConcurrentHashMap<>(),
            false);
    return corrections.getVersion() == 0 ? system : system.withLearning();
  }

  /// Returns the corrections of the model in `modelDirectory`, without loading the model.
  public static Corrections openCorrections(Path modelDirectory) {
    ModelToml.read(modelDirectory);
    return new Corrections(modelDirectory);
  }

  /// Returns the spec of the current search.
  public Spec search() {
    return getTranslator().search().spec();
  }

  /// Parses the search `spec`, and adds the current settings that it supports but omits.
  public Spec search(String spec) {
    Spec given = Spec.parse(spec);
    Map<String, String> settings = new LinkedHashMap<>(search().settings());
    settings
        .keySet()
        .retainAll(context.registry().get(Search.class, given).spec().settings().keySet());
    if (context.registry().get(Search.class, given).usesSeed()) {
      settings.put("seed", Long.toString(context.seed()));
    }
    settings.putAll(given.settings());
    return new Spec(given.name(), settings);
  }

  /// Returns a system that uses the search `spec`, such as `search().with("pop-limit", 50)`. If
  /// `spec` names the current search, the settings that it omits are kept.
  public TranslationSystem withSearch(Spec spec) {
    Spec merged = new SpecMerger(context.registry(), Search.class).merge(search(), spec);
    Search<?> other = arena.register(context.registry().get(Search.class, merged));
    return with(new LineTranslator(model, other, getOptions()));
  }

  /// Returns a system that treats each line as a single sentence.
  public TranslationSystem withoutSentenceSplitting() {
    return with(getOptions().withSplitSentences(false));
  }

  /// Returns a system that uses `weights`. The model directory is not modified.
  public TranslationSystem withWeights(FeatureVector weights) {
    return with(getTranslator().withWeights(weights));
  }

  /// Returns a system that reranks its n-best lists with the [Rescorer] `spec`, such as `mbr`, or
  /// with `none`. If `spec` names the current rescorer, the settings that it omits are kept.
  public TranslationSystem withRescorer(String spec) {
    if (spec.equals(ComponentSelection.NONE)) {
      return with(getOptions().withReranker(Optional.empty()));
    }
    Spec current =
        getOptions()
            .reranker()
            .map(NBestReranker::getSpec)
            .orElse(Spec.parse(ComponentSelection.NONE));
    Spec merged =
        new SpecMerger(context.registry(), Rescorer.class).merge(current, Spec.parse(spec));
    return with(
        getOptions()
            .withReranker(
                Optional.of(
                    rerankers.computeIfAbsent(
                        merged, _ -> NBestReranker.of(merged, model, context.registry(), arena)))));
  }

  /// Returns a system that enforces the translations of `terms`. It shares this system's caches.
  public TranslationSystem withGlossary(Glossary terms) {
    return with(
        getOptions().withGlossary(new GlossaryIndex(terms, model.source(), model.target())));
  }

  /// Returns a system that forces `phrases` when it retranslates a line. Positions and tokens are
  /// the decoder's, as in a [Segmentation].
  public TranslationSystem withForcedSpans(List<DecoderInput.ForcedSpan> phrases) {
    return with(getOptions().withForcedSpans(List.copyOf(phrases)));
  }

  /// Returns a system with the feature that applies the phrases of [#corrections] to other
  /// sentences. [#load] already adds it to a phrase-based model that has corrections.
  public TranslationSystem withLearning() {
    return correctionIndex
        .getFeature()
        .filter(feature ->
            model.features().getTerms().stream().noneMatch(term -> term.feature() == feature))
        .map(feature ->
            with(
                new LineTranslator(
                    model.withFeature(CorrectionFeature.NAME, feature),
                    getTranslator().search(),
                    getOptions())))
        .orElseGet(() -> with(getTranslator()));
  }

  /// Returns the corrections in the model directory. A line or sentence that matches one exactly is
  /// translated as its target.
  public Corrections corrections() {
    return correctionIndex.getCorrections();
  }

  private TranslationSystem with(LineTranslator other) {
    return new TranslationSystem(other, context, correctionIndex, arena, rerankers, false);
  }

  private TranslationSystem with(LineOptions options) {
    return with(getTranslator().withOptions(options));
  }

  private LineOptions getOptions() {
    return getTranslator().options();
  }

  /// Returns the source language.
  public Locale sourceLanguage() {
    return model.source().language();
  }

  /// Returns the target language.
  public Locale targetLanguage() {
    return model.target().language();
  }

  /// Returns a view for querying the phrase tables, language model and aligner.
  public ModelBrowser browser() {
    return new ModelBrowser(getTranslator());
  }

  /// Returns a request to read `file` in this system's languages.
  public FileType.Request createFileRequest(Path file, Charset encoding) {
    return new FileType.Request(
        file, model.source().getLanguageTag(), model.target().getLanguageTag(), encoding);
  }

  /// Returns the best translation of `line`, which is blank if `line` is.
  public Translation translate(String line) {
    return translate(line, 1).get(0);
  }

  /// Returns the n-best list of `line`: up to `n` translations with distinct texts, best first.
  public List<Translation> translate(String line, int n) {
    return getTranslator().translateBatch(List.of(line), n).getFirst();
  }

  /// Translates a `paragraph` with inline markup. Each tag occurs once in the result, with its
  /// nesting preserved.
  public List<Piece> translateMarkup(List<Piece> paragraph) {
    return getTranslator().translateMarkup(List.of(paragraph)).getFirst();
  }

  /// Returns the [DocumentFormat] for the extension of `file`, if a plugin provides one.
  public Optional<DocumentFormat> findDocumentFormat(Path file) {
    return FileType.findByExtension(
        file.toString(), () -> context.registry().getAll(DocumentFormat.class));
  }

  /// Translates `document`, preserving its structure, and writes `output` atomically.
  ///
  /// @param encoding the encoding of a document that declares none
  public void translate(Path document, Path output, Charset encoding) {
    DocumentFormat format =
        findDocumentFormat(document)
            .orElseThrow(() ->
                new TolkException(
                    document
                        + ": no plugin translates such documents; mt-documents has the usual ones"));
    AtomicFile.requireSeparate(output, List.of(document));
    AtomicFile.create(
        output,
        temporaryFile ->
            format.translate(
                createFileRequest(document, encoding), temporaryFile, this::translateParagraphs));
  }

  private List<List<Piece>> translateParagraphs(List<List<Piece>> paragraphs) {
    try (Progress.Task task = context.progress().start("Translating", paragraphs.size())) {
      List<List<List<Piece>>> batches =
          paragraphs.stream()
              .gather(Gatherers.windowFixed(getTranslator().decoder().getBatchSize()))
              .toList();
      return Parallel.map(
              context.threads(),
              batches.size(),
              k -> {
                task.advance(batches.get(k).size());
                return getTranslator().translateMarkup(batches.get(k));
              })
          .stream()
          .flatMap(List::stream)
          .toList();
    }
  }

  /// Returns the best translation that satisfies `constraints`, treating `line` as one sentence.
  public Translation translate(String line, Constraints constraints) {
    return translate(line, constraints, 1).get(0);
  }

  /// Returns up to `n` translations of `line` that satisfy `constraints`, best first.
  public List<Translation> translate(String line, Constraints constraints, int n) {
    return getTranslator().translate(line, constraints, n);
  }

  /// Returns the best translation of each of `lines`, using all threads of the context.
  public List<Translation> translate(List<String> lines) {
    List<Translation> translations = new ArrayList<>();
    translate(lines.listIterator(), 1, best -> translations.add(best.get(0)));
    return translations;
  }

  /// Translates `lines` in constant memory, using all threads of the context. Passes each n-best
  /// list to `sink` in input order, as soon as it is ready.
  public void translate(Iterator<String> lines, int n, Consumer<List<Translation>> sink) {
    getTranslator()
        .translateStream(lines, n, context.threads(), (_, translations) -> translations, sink);
  }

  /// Returns the phrase segmentation and word alignment of a `translation` from this system.
  public Segmentation segment(Translation translation) {
    return Segmentation.of(translation, model.target()::stripMarkers);
  }

  LineTranslator getTranslator() {
    LineTranslator open = translator;
    if (open == null || !arena.isOpen()) {
      throw new IllegalStateException("the translation system is closed");
    }
    return open;
  }

  /// Releases this system's caches. The system from [#load] also unmaps the model files and closes
  /// the [AutoCloseable] components, which closes every system derived from it by a `with` method.
  /// Later translations, and those in progress, throw [IllegalStateException].
  @Override
  public void close() {
    translator = null;
    if (ownsArena) {
      arena.close();
    }
  }
}
