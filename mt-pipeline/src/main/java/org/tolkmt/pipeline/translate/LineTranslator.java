package org.tolkmt.pipeline.translate;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.tolkmt.api.Registry;
import org.tolkmt.api.UsageException;
import org.tolkmt.api.search.Decoder;
import org.tolkmt.api.search.DecoderInput;
import org.tolkmt.api.search.FeatureVector;
import org.tolkmt.api.search.Hypothesis;
import org.tolkmt.api.search.Search;
import org.tolkmt.api.text.Piece;
import org.tolkmt.api.text.Token;
import org.tolkmt.core.Parallel;
import org.tolkmt.core.store.ResourceArena;
import org.tolkmt.pipeline.Constraints;
import org.tolkmt.pipeline.Glossary;
import org.tolkmt.pipeline.Translation;
import org.tolkmt.pipeline.model.LoadedModel;
import org.tolkmt.pipeline.model.Manifest;
import org.tolkmt.pipeline.model.TextProcessor;
import org.tolkmt.pipeline.translate.NBestCombiner.Ranked;

/// Translates raw lines: prepares their sentences, decodes them, and detokenizes. Thread-safe.
public record LineTranslator(
    LoadedModel model, Search<?> search, Decoder decoder, LineOptions options) {

  /// The sentences of one line, and the conversion of their n-best list to the result.
  private record Request<R>(
      List<SourceSentence> sentences, Function<List<Translation>, R> finisher) {}

  /// Creates the decoder. Throws a [UsageException] if `search` is for another type of model.
  public LineTranslator(LoadedModel model, Search<?> search, LineOptions options) {
    this(
        model,
        search,
        new ConstrainedDecoder(
            search.createCheckedDecoder(model.features().model()), model.features().weights()),
        options);
  }

  /// Opens the model as it was trained, with neither corrections nor a rescorer. The caller closes
  /// `arena`.
  public static LineTranslator open(
      Path directory, Manifest manifest, Registry registry, ResourceArena arena) {
    return LoadedModel.withManifestContext(
        directory,
        manifest,
        () -> {
          Search<?> search = arena.register(registry.get(Search.class, manifest.search()));
          LoadedModel model = LoadedModel.open(directory, manifest, registry, arena);
          GlossaryIndex glossary =
              new GlossaryIndex(Glossary.EMPTY, model.source(), model.target());
          return new LineTranslator(
              model,
              search,
              new LineOptions(true, glossary, List.of(), Optional.empty(), Optional.empty()));
        });
  }

  /// Returns a translator that shares this one's decoder.
  public LineTranslator withOptions(LineOptions newOptions) {
    return new LineTranslator(model, search, decoder, newOptions);
  }

  /// Returns a translator with a new decoder for `weights`.
  public LineTranslator withWeights(FeatureVector weights) {
    return new LineTranslator(model.withWeights(weights), search, options);
  }

  /// Translates `lines` in batches. `mapper` runs on `threadCount` threads, and `sink` receives its
  /// results in input order.
  public <R> void translateStream(
      Iterator<String> lines,
      int nBestSize,
      int threadCount,
      LineBatch.Mapper<R> mapper,
      Consumer<R> sink) {
    int batchSize = decoder.getBatchSize();
    Parallel.stream(
        threadCount,
        LineBatch.getWindowSize(batchSize),
        LineBatch.split(lines, batchSize),
        batch -> batch.translate(this, nBestSize, mapper),
        results -> results.forEach(sink));
  }

  /// Returns up to `nBestSize` translations of each of `lines`, best first.
  public List<List<Translation>> translateBatch(List<String> lines, int nBestSize) {
    options.corrections().ifPresent(CorrectionLookup::refresh);
    return execute(lines.stream().map(this::createRequest).toList(), nBestSize);
  }

  /// Returns the best translation of each of `paragraphs`, with its inline markup.
  public List<List<Piece>> translateMarkup(List<List<Piece>> paragraphs) {
    options.corrections().ifPresent(CorrectionLookup::refresh);
    return execute(paragraphs.stream().map(this::createMarkupRequest).toList(), 1);
  }

  /// Returns up to `nBestSize` translations of `line`, as one sentence, that meet `constraints`.
  public List<Translation> translate(String line, Constraints constraints, int nBestSize) {
    ConstraintResolver resolver = new ConstraintResolver(constraints);
    SourceSentence sentence = resolver.apply(line, model.withoutReordering(), options.glossary());
    TextProcessor target = model.target();
    return deduplicate(
        NBestCombiner.combine(decode(List.of(sentence), nBestSize), nBestSize),
        List.of(sentence),
        only -> detokenize(resolver.postprocess(sentence, only.getFirst(), target), target));
  }

  private Request<List<Translation>> createRequest(String line) {
    Optional<InlineTags> tags =
        model.acceptsRawText() && findCorrection(line).isEmpty()
            ? InlineTags.of(line)
            : Optional.empty();
    if (tags.isEmpty()) {
      return new Request<>(prepare(line, model), Function.identity());
    }
    Markup markup = new Markup(tags.get().pieces());
    List<SourceSentence> sentences = prepare(markup.text(), model.withoutReordering());
    return new Request<>(
        sentences,
        translations ->
            translations.stream()
                .map(plain ->
                    new Translation(
                        tags.get().format(restore(markup, sentences, plain)),
                        plain.inputs(),
                        plain.sentences()))
                .toList());
  }

  private Request<List<Piece>> createMarkupRequest(List<Piece> paragraph) {
    Markup markup = new Markup(paragraph);
    List<SourceSentence> sentences = prepare(markup.text(), model.withoutReordering());
    return new Request<>(
        sentences, translations -> restore(markup, sentences, translations.getFirst()));
  }

  /// Decodes the sentences of all `requests` together.
  private <R> List<R> execute(List<Request<R>> requests, int nBestSize) {
    List<SourceSentence> allSentences = new ArrayList<>();
    requests.forEach(request -> allSentences.addAll(request.sentences));
    List<List<Ranked>> nBestLists = decode(allSentences, nBestSize);
    List<R> results = new ArrayList<>();
    int start = 0;
    for (Request<R> request : requests) {
      List<SourceSentence> sentences = request.sentences;
      List<List<Hypothesis>> combinations =
          NBestCombiner.combine(nBestLists.subList(start, start + sentences.size()), nBestSize);
      results.add(
          request.finisher.apply(
              deduplicate(
                  combinations, sentences, hypotheses -> detokenizeLine(hypotheses, sentences))));
      start += sentences.size();
    }
    return results;
  }

  private Optional<String> findCorrection(String text) {
    return options.corrections().flatMap(corrected -> corrected.translationOf(text));
  }

  private List<SourceSentence> prepare(String line, LoadedModel steps) {
    List<SourceSentence> sentences =
        SourceSentence.of(
            line,
            options.splitSentences() && findCorrection(line).isEmpty(),
            steps,
            options.glossary());
    if (options.corrections().filter(CorrectionLookup::hasAny).isPresent()
        && options.forcedSpans().isEmpty()) {
      return sentences.stream()
          .map(sentence ->
              findCorrection(detokenize(sentence.tokens(), model.source()))
                  .map(text ->
                      sentence.withTranslation(SourceSentence.tokenize(text, model.target())))
                  .orElse(sentence))
          .toList();
    }
    return options.forcedSpans().isEmpty() ? sentences : applyForcedSpans(sentences);
  }

  private List<SourceSentence> applyForcedSpans(List<SourceSentence> sentences) {
    List<SourceSentence> all = new ArrayList<>();
    List<DecoderInput.ForcedSpan> left = options.forcedSpans();
    for (SourceSentence sentence : sentences) {
      int length = sentence.input().words().size();
      all.add(
          sentence.withConstraints(
              left.stream().filter(span -> span.start() < length).toList(), Set.of(), List.of()));
      left =
          left.stream()
              .filter(span -> span.start() >= length)
              .map(span ->
                  new DecoderInput.ForcedSpan(
                      span.start() - length, span.end() - length, span.target()))
              .toList();
    }
    if (!left.isEmpty()) {
      throw new UsageException(
          "a forced span starts " + left.getFirst().start() + " tokens past the end of the line");
    }
    return all;
  }

  private List<Piece> restore(Markup markup, List<SourceSentence> sentences, Translation plain) {
    return markup.restore(
        plain.text(), CharacterAlignment.of(sentences, plain.sentences(), model.target()));
  }

  private List<List<Ranked>> decode(List<SourceSentence> sentences, int nBestSize) {
    int candidateCount =
        nBestSize < 1
            ? nBestSize
            : Math.max(
                nBestSize, options.reranker().map(NBestReranker::getCandidateCount).orElse(1));
    List<List<Hypothesis>> nBestLists =
        decoder.decodeBatch(sentences.stream().map(SourceSentence::input).toList(), candidateCount);
    return IntStream.range(0, sentences.size())
        .mapToObj(i -> rank(sentences.get(i), nBestLists.get(i), nBestSize))
        .toList();
  }

  /// A rescorer sees one sentence at a time, as in its training and tuning.
  private List<Ranked> rank(SourceSentence sentence, List<Hypothesis> hypotheses, int nBestSize) {
    if (options.reranker().isEmpty()) {
      return hypotheses.stream().map(each -> new Ranked(each, each.score())).toList();
    }
    List<SourceSentence> sentences = List.of(sentence);
    return options
        .reranker()
        .get()
        .rerank(
            detokenize(sentence.tokens(), model.source()),
            deduplicate(
                hypotheses.stream().map(List::of).toList(),
                sentences,
                only -> detokenizeLine(only, sentences)),
            nBestSize);
  }

  /// Detokenizes all sentences together, so that the tokenizer decides the spacing between them.
  private String detokenizeLine(List<Hypothesis> hypotheses, List<SourceSentence> sentences) {
    List<Token> line = new ArrayList<>();
    for (int i = 0; i < sentences.size(); i++) {
      line.addAll(sentences.get(i).postprocess(hypotheses.get(i), model.target()));
    }
    return detokenize(line, model.target());
  }

  private static String detokenize(List<Token> tokens, TextProcessor processor) {
    return processor.tokenizer().detokenize(tokens).text();
  }

  /// Keeps the first of the `candidates` that have the same text; different tokens can give one
  /// text.
  private static List<Translation> deduplicate(
      List<List<Hypothesis>> candidates,
      List<SourceSentence> sentences,
      Function<List<Hypothesis>, String> detokenizer) {
    List<DecoderInput> inputs = sentences.stream().map(SourceSentence::input).toList();
    Map<String, Translation> distinct = new LinkedHashMap<>();
    for (List<Hypothesis> hypotheses : candidates) {
      distinct.computeIfAbsent(
          detokenizer.apply(hypotheses), text -> new Translation(text, inputs, hypotheses));
    }
    return List.copyOf(distinct.values());
  }
}
