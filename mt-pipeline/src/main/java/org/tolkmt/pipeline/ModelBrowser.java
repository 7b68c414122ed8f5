package org.tolkmt.pipeline;

import it.unimi.dsi.fastutil.floats.FloatArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.tolkmt.api.UsageException;
import org.tolkmt.api.align.Link;
import org.tolkmt.api.decode.LogLinearModel;
import org.tolkmt.api.decode.OptionSource;
import org.tolkmt.api.decode.PhraseFeature;
import org.tolkmt.api.decode.PhrasePair;
import org.tolkmt.api.decode.Scores;
import org.tolkmt.api.lm.LanguageModel;
import org.tolkmt.api.lm.WordModelFeature;
import org.tolkmt.api.search.DecoderInput;
import org.tolkmt.api.search.Explanation;
import org.tolkmt.api.search.FeatureSchema;
import org.tolkmt.api.search.FeatureVector;
import org.tolkmt.api.search.Hypothesis;
import org.tolkmt.api.search.TranslationModel;
import org.tolkmt.api.text.Phrase;
import org.tolkmt.api.text.Vocabulary;
import org.tolkmt.core.corpus.FrequencyRanks;
import org.tolkmt.pipeline.corrections.PairAligner;
import org.tolkmt.pipeline.model.LoadedModel;
import org.tolkmt.pipeline.translate.LineTranslator;

/// Queries a model's phrase tables, language model and aligner. Arguments and results are raw text
/// unless stated otherwise. Thread-safe.
public final class ModelBrowser {
  private final LineTranslator translator;
  private final LoadedModel model;

  /// One translation of a phrase.
  ///
  /// @param feature the name of the phrase table's feature
  /// @param values that feature's values for the pair
  /// @param score the weighted sum of `values`
  public record Entry(String text, String feature, List<Float> values, double score) {}

  /// A word and its probability. An empty `word` denotes the end of the sentence.
  public record NextWord(String word, double probability) {}

  ModelBrowser(LineTranslator translator) {
    this.translator = translator;
    model = translator.model();
  }

  /// Returns the `limit` best translations of `phrase` in each phrase table, grouped by table.
  public List<Entry> findTranslations(String phrase, int limit) {
    Phrase source = Phrase.of(model.features().source(), model.source().prepare(phrase));
    List<Entry> entries = new ArrayList<>();
    for (LogLinearModel.Term term : model.features().getTerms()) {
      List<Entry> tableEntries = new ArrayList<>();
      if (term.feature() instanceof OptionSource table
          && source.length() > 0
          && source.length() <= table.maxSourceLength()) {
        table.translate(source, pair -> tableEntries.add(createEntry(pair, term)));
      }
      tableEntries.stream()
          .sorted(Comparator.comparingDouble(entry -> -entry.score))
          .limit(limit)
          .forEach(entries::add);
    }
    return entries;
  }

  private Entry createEntry(PhrasePair pair, LogLinearModel.Term term) {
    float[] weights = term.getDenseValues(model.features().weights());
    float[] values = new float[weights.length];
    if (term.feature() instanceof PhraseFeature feature) {
      feature.score(
          pair,
          new Scores() {
            @Override
            public void add(int index, float value) {
              values[index] += value;
            }

            @Override
            public void add(String name, float value) {}
          });
    }
    return new Entry(
        model.target().tokenizer().detokenizeStrings(pair.target().words()),
        term.name(),
        FloatArrayList.wrap(values),
        new FeatureVector(values, Map.of()).dot(new FeatureVector(weights, Map.of())));
  }

  /// Returns the `limit` most probable words after the target `prefix` under the first language
  /// model, or an empty list if there is no language model.
  public List<NextWord> predictNextWords(String prefix, int limit) {
    return model.features().getTerms().stream()
        .map(LogLinearModel.Term::feature)
        .filter(WordModelFeature.class::isInstance)
        .findFirst()
        .map(feature ->
            predictNextWords(
                ((WordModelFeature) feature).model(), model.target().prepare(prefix), limit))
        .orElse(List.of());
  }

  private List<NextWord> predictNextWords(
      LanguageModel languageModel, List<String> prefix, int limit) {
    int state = languageModel.startState();
    for (String word : prefix) {
      state = LanguageModel.state(languageModel.step(state, languageModel.id(word)));
    }
    Vocabulary words = model.features().target();
    int end = words.size();
    float[] log10s = new float[end + 1];
    for (int word = 0; word <= end; word++) {
      int id = word == end ? languageModel.endOfSentence() : languageModel.id(words.word(word));
      log10s[word] =
          id == languageModel.unknownWord()
              ? Float.NEGATIVE_INFINITY
              : LanguageModel.log10(languageModel.step(state, id));
    }
    int[] order =
        IntStream.rangeClosed(0, end).filter(word -> Float.isFinite(log10s[word])).toArray();
    IntArrays.stableSort(order, (a, b) -> Float.compare(log10s[b], log10s[a]));
    return Arrays.stream(order)
        .limit(limit)
        .mapToObj(word ->
            new NextWord(
                word == end ? "" : model.target().stripMarkers(words.word(word)),
                Math.pow(10, log10s[word])))
        .toList();
  }

  /// Word-aligns `sentence` and `translation`. The result has no phrases.
  public Segmentation align(String sentence, String translation) {
    List<String> source = model.source().prepare(sentence);
    List<String> target = model.target().prepare(translation);
    return new Segmentation(
        source.stream().map(model.source()::stripMarkers).toList(),
        target.stream().map(model.target()::stripMarkers).toList(),
        List.of(),
        Arrays.stream(
                new PairAligner(model, translator.decoder())
                    .align(source, target, Optional.empty()))
            .mapToObj(link -> new Segmentation.Positions(Link.source(link), Link.target(link)))
            .toList());
  }

  /// Returns the translation model: a [LogLinearModel], or the model of a `ModelEngine`.
  public TranslationModel getModel() {
    return model.features().model();
  }

  /// Returns the features and their weights.
  ///
  /// @throws UsageException if the model is not log-linear
  public LogLinearModel getLogLinearModel() {
    return model
        .features()
        .asLogLinear()
        .orElseThrow(() -> new UsageException("the model of this engine is not log-linear"));
  }

  /// Returns the layout of [#getWeights] and [Translation#features].
  public FeatureSchema getSchema() {
    return model.features().schema();
  }

  /// Returns the feature weights.
  public FeatureVector getWeights() {
    return model.features().weights();
  }

  /// Returns the source words, with frequency ranks as ids.
  public Vocabulary rankSourceWords() {
    return model
        .features()
        .asLogLinear()
        .map(FrequencyRanks::rankSourceWords)
        .orElse(model.features().source());
  }

  /// Returns the target words, with frequency ranks as ids.
  public Vocabulary rankTargetWords() {
    return model
        .features()
        .asLogLinear()
        .map(FrequencyRanks::rankTargetWords)
        .orElse(model.features().target());
  }

  /// Returns the tokens that the decoder receives for the raw `sentence`.
  public List<String> prepareSource(String sentence) {
    return model.source().prepare(sentence);
  }

  /// Returns the tokens that the decoder would have to produce for the raw `translation`.
  public List<String> prepareTarget(String translation) {
    return model.target().prepare(translation);
  }

  /// Returns the decoder's `tokens` as plain text.
  public String detokenize(List<String> tokens) {
    return model.target().tokenizer().detokenizeStrings(tokens);
  }

  /// Returns a step for each phrase pair of `translation`. If the search reports no steps, the last
  /// one of each sentence has all of its feature values.
  public List<Explanation.Step> explain(Translation translation) {
    List<Explanation.Step> steps = new ArrayList<>();
    for (int s = 0; s < translation.sentences().size(); s++) {
      Hypothesis hypothesis = translation.sentences().get(s);
      List<Explanation.Step> reported =
          getModel() instanceof LogLinearModel ? hypothesis.explain().steps() : List.of();
      steps.addAll(
          reported.isEmpty() ? deriveSteps(translation.inputs().get(s), hypothesis) : reported);
    }
    return steps;
  }

  private List<Explanation.Step> deriveSteps(DecoderInput input, Hypothesis hypothesis) {
    return hypothesis.spans().stream()
        .map(span ->
            new Explanation.Step(
                input.words().subList(span.sourceStart(), span.sourceEnd()),
                hypothesis.tokens().subList(span.targetStart(), span.targetEnd()),
                span.targetEnd() == hypothesis.tokens().size()
                    ? hypothesis.features()
                    : getSchema().createZeroVector(),
                List.of(),
                /* isFallback= */ false))
        .toList();
  }

  /// Returns the engine's free-text explanation of `translation`: attention, examples or rules. It
  /// is empty for a phrase-based model.
  public List<String> describe(Translation translation) {
    return translation.sentences().stream()
        .flatMap(sentence -> sentence.explain().lines().stream())
        .toList();
  }
}
