package org.tolkmt.pipeline.corrections;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.tolkmt.api.Registry;
import org.tolkmt.api.decode.OptionSource;
import org.tolkmt.api.phrase.PhraseExtractor;
import org.tolkmt.pipeline.Corrections;
import org.tolkmt.pipeline.model.LoadedModel;
import org.tolkmt.pipeline.translate.CorrectionLookup;
import org.tolkmt.pipeline.translate.InlineTags;
import org.tolkmt.pipeline.translate.LineTranslator;
import org.tolkmt.pipeline.translate.Markup;
import org.tolkmt.pipeline.translate.SourceSentence;

/// The in-memory index of a model's [Corrections]: exact matches and phrase pairs. Thread-safe.
public final class CorrectionIndex implements CorrectionLookup {
  private final Corrections corrections;
  private final LineTranslator baseTranslator;
  private final Registry registry;
  private final Optional<CorrectionFeature> feature;
  private Corrections.Tail lastTail = Corrections.Tail.NONE;
  private volatile long lastVersion;
  private volatile Map<String, String> targetsBySource = new ConcurrentHashMap<>();

  /// `baseTranslator` must not use corrections. Its model word-aligns the corrected pairs.
  public CorrectionIndex(
      Corrections corrections, LineTranslator baseTranslator, Registry registry) {
    this.corrections = corrections;
    this.baseTranslator = baseTranslator;
    this.registry = registry;
    feature =
        baseTranslator
            .model()
            .features()
            .asLogLinear()
            .filter(model ->
                model.terms().stream().anyMatch(term -> term.feature() instanceof OptionSource))
            .map(CorrectionFeature::new);
  }

  public Corrections getCorrections() {
    return corrections;
  }

  /// Returns the feature that applies corrected phrases to other sentences, or empty if the model
  /// has no phrase table.
  public Optional<CorrectionFeature> getFeature() {
    return feature;
  }

  /// Reads new corrections. If there are none, it only checks the file's size and modification
  /// time.
  @Override
  public void refresh() {
    long version = corrections.getVersion();
    if (version != lastVersion) {
      update(version);
    }
  }

  private synchronized void update(long version) {
    Corrections.Tail tail = corrections.readSince(lastTail);
    boolean isAppendOnly =
        tail.header().equals(lastTail.header())
            && tail.pairs().stream()
                    .map(Corrections.Pair::source)
                    .distinct()
                    .filter(source -> !targetsBySource.containsKey(source))
                    .count()
                == tail.pairs().size();
    List<Corrections.Pair> pairs = isAppendOnly ? tail.pairs() : corrections.list();
    Map<String, String> bySource = isAppendOnly ? targetsBySource : new ConcurrentHashMap<>();
    for (Corrections.Pair pair : pairs) {
      // Documents and multi-sentence lines are looked up without their tags.
      bySource.putIfAbsent(
          Corrections.normalize(stripTags(pair.source())), stripTags(pair.target()));
      bySource.put(pair.source(), pair.target());
    }
    if (feature.isPresent()) {
      CorrectionCache cache = isAppendOnly ? feature.get().getCache() : new CorrectionCache();
      PhraseExtractor extractor = registry.get(PhraseExtractor.class, "consistent");
      pairs.forEach(pair -> addPhrasePairs(pair, cache, extractor));
      feature.get().setCache(cache);
    }
    targetsBySource = bySource;
    lastTail = tail;
    lastVersion = version;
  }

  private static String stripTags(String text) {
    return InlineTags.of(text).map(tags -> new Markup(tags.pieces()).text()).orElse(text);
  }

  private void addPhrasePairs(
      Corrections.Pair pair, CorrectionCache cache, PhraseExtractor extractor) {
    LoadedModel model = baseTranslator.model();
    List<String> source =
        model
            .source()
            .applyToStrings(SourceSentence.tokenize(stripTags(pair.source()), model.source()));
    List<String> target =
        model
            .target()
            .applyToStrings(SourceSentence.tokenize(stripTags(pair.target()), model.target()));

    if (Math.max(source.size(), target.size()) <= CorrectionCache.MAX_WORDS) {
      cache.add(
          source,
          target,
          new PairAligner(model, baseTranslator.decoder())
              .align(source, target, Optional.of("grow-diag-final-and")),
          extractor);
    }
  }

  @Override
  public boolean hasAny() {
    return !targetsBySource.isEmpty();
  }

  /// Returns the corrected translation of `text`, an entire line or sentence.
  @Override
  public Optional<String> translationOf(String text) {
    Map<String, String> bySource = targetsBySource;
    return bySource.isEmpty()
        ? Optional.empty()
        : Optional.ofNullable(bySource.get(Corrections.normalize(text)));
  }
}
