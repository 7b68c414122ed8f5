package org.tolkmt.decoder;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.UsageException;
import org.tolkmt.api.decode.LogLinearModel;
import org.tolkmt.api.decode.OptionSource;
import org.tolkmt.api.decode.TranslationOption;
import org.tolkmt.api.search.Decoder;
import org.tolkmt.api.search.DecoderInput;
import org.tolkmt.api.search.Explanation;
import org.tolkmt.api.search.FeatureVector;
import org.tolkmt.api.search.Hypothesis;
import org.tolkmt.core.ObjectPool;
import org.tolkmt.decoder.options.FeatureEvaluator;
import org.tolkmt.decoder.options.OptionCollector;
import org.tolkmt.decoder.options.PairCache;
import org.tolkmt.decoder.options.PairRanker;
import org.tolkmt.decoder.options.SentenceOptions;

/// The thread-safe phrase-based decoder. Each call takes a worker from a pool, which reuses its
/// buffers across sentences.
final class PhraseDecoder implements Decoder {
  /// The maximum token count of a sentence, which bounds its memory use.
  static final int MAX_SOURCE_LENGTH = 10_000;

  private final ObjectPool<Worker> workers;

  PhraseDecoder(
      LogLinearModel model,
      int distortionLimit,
      int tableLimit,
      Supplier<StackSearch.Expander> expanderFactory) {
    if (model.terms().stream().noneMatch(term -> term.feature() instanceof OptionSource)) {
      throw new UsageException(
          "this search needs a phrase table, but no feature provides translation options");
    }
    PairCache cache = new PairCache();
    workers =
        new ObjectPool<>(() -> {
          FeatureEvaluator evaluator = new FeatureEvaluator(model);
          OptionCollector collector =
              new OptionCollector(model, new PairRanker(model, evaluator, tableLimit, cache));
          return new Worker(
              collector,
              evaluator,
              new SearchSpace(evaluator, distortionLimit),
              expanderFactory.get());
        });
  }

  @Override
  public boolean enforcesConstraints() {
    return true;
  }

  @Override
  public List<List<Hypothesis>> decodeBatch(List<DecoderInput> inputs, int nBestSize) {
    return inputs.stream().map(input -> decode(input, nBestSize)).toList();
  }

  @Override
  public List<Hypothesis> decode(DecoderInput input, int nBestSize) {
    if (input.words().size() > MAX_SOURCE_LENGTH) {
      throw new TolkException(
          "the sentence has "
              + input.words().size()
              + " tokens, more than the limit of "
              + MAX_SOURCE_LENGTH);
    }
    return workers.withInstance(worker -> worker.decode(input, nBestSize)).stream()
        .map(derivation ->
            derivation.toHypothesis(
                _ -> workers.withInstance(worker -> worker.explain(input, derivation))))
        .toList();
  }

  private record Worker(
      OptionCollector collector,
      FeatureEvaluator evaluator,
      SearchSpace space,
      StackSearch.Expander expander) {
    List<Derivation> decode(DecoderInput input, int nBestSize) {
      SentenceOptions options = collector.collect(input);
      space.startSentence(options, /* keepAlternatives= */ nBestSize > 1);
      for (int coveredCount = 1; coveredCount <= input.words().size(); coveredCount++) {
        expander.fillStack(space, space.openNextStack());
      }
      List<Derivation> derivations = new ArrayList<>();
      for (KBestExtractor.Path path :
          KBestExtractor.extract(space.getLattice(), options, nBestSize)) {
        List<TranslationOption> chosen = path.getOptions(options);
        derivations.add(new Derivation(chosen, evaluator.computeFeatures(chosen), path.getScore()));
      }
      return derivations;
    }

    Explanation explain(DecoderInput input, Derivation derivation) {
      SentenceOptions options = collector.collect(input);
      evaluator.startSentence(options, new long[evaluator.getStateCount()]);
      List<FeatureVector> stepFeatures = evaluator.computeStepFeatures(derivation.options());
      List<Explanation.Step> steps = new ArrayList<>();
      for (TranslationOption chosen : derivation.options()) {
        List<List<String>> alternatives =
            options
                .toList()
                .subList(
                    options.getFirstOption(0, chosen.start(), chosen.end()),
                    options.getOptionLimit(0, chosen.start(), chosen.end()))
                .stream()
                .map(TranslationOption::pair)
                .filter(pair -> !pair.target().equals(chosen.pair().target()))
                .map(pair -> pair.target().words())
                .toList();
        steps.add(
            new Explanation.Step(
                chosen.pair().source().words(),
                chosen.pair().target().words(),
                stepFeatures.get(steps.size()),
                alternatives,
                chosen.pair().origin() == null));
      }
      return new Explanation(steps, List.of());
    }
  }
}
