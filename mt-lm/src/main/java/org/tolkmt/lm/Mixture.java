package org.tolkmt.lm;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.tolkmt.api.Context;
import org.tolkmt.api.Progress;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.UsageException;
import org.tolkmt.api.lm.LanguageModel;
import org.tolkmt.api.text.Vocabulary;
import org.tolkmt.core.Parallel;
import org.tolkmt.core.corpus.HeapVocabulary;
import org.tolkmt.core.store.SpillFile;
import org.tolkmt.lm.ngram.Backoffs;
import org.tolkmt.lm.ngram.Block;
import org.tolkmt.lm.ngram.Block.Column;
import org.tolkmt.lm.ngram.Log10;
import org.tolkmt.lm.ngram.ModelVocabulary;
import org.tolkmt.lm.ngram.NgramList;
import org.tolkmt.lm.ngram.NgramVisitor;
import org.tolkmt.lm.ngram.Ngrams;
import org.tolkmt.lm.ngram.WordIds;

/// The linear interpolation of n-gram models, as one back-off model. It contains the union of their
/// words and n-grams, with exact interpolated probabilities. Other n-grams are approximated by
/// back-off (Stolcke 2002).
public final class Mixture {
  private static final int MAX_ITERATIONS = 1000;
  private static final double TOLERANCE = 1e-7;

  private final ModelVocabulary vocabulary;
  private final List<ComponentModel> components;

  /// A component model, queried with the mixture's word ids.
  private static final class ComponentModel {
    final NgramModel model;
    private final int[] ids;

    /// The words absent from this model divide its unknown-word probability equally.
    private final double unknownFraction;

    ComponentModel(NgramModel model, ModelVocabulary merged) {
      this.model = model;
      ids = mapWordIds(merged, model.vocabulary());
      unknownFraction = 1.0 / (1 + merged.size() - model.vocabulary().size());
    }

    int getNextState(int state, int word) {
      return LanguageModel.state(model.step(state, ids[word]));
    }

    double getProbability(int state, int word) {
      return Log10.toProbability(LanguageModel.log10(model.step(state, ids[word])))
          * (ids[word] == WordIds.UNKNOWN ? unknownFraction : 1);
    }
  }

  /// All `models` must have the same tokenizer.
  public Mixture(List<NgramModel> models) {
    Set<String> tokenizers =
        models.stream().map(NgramModel::tokenizer).collect(Collectors.toCollection(TreeSet::new));
    if (tokenizers.size() != 1) {
      throw new TolkException(
          "the models to interpolate must have the same tokenizer, but have " + tokenizers);
    }
    Set<String> words = new LinkedHashSet<>();
    for (NgramModel model : models) {
      Vocabulary modelWords = model.vocabulary().words();
      IntStream.range(0, modelWords.size()).mapToObj(modelWords::word).forEach(words::add);
    }
    ModelVocabulary merged =
        new ModelVocabulary(new HeapVocabulary(List.copyOf(words)), models.get(0).tokenizer());
    vocabulary = merged;
    components = models.stream().map(model -> new ComponentModel(model, merged)).toList();
  }

  private static int[] mapWordIds(ModelVocabulary from, ModelVocabulary to) {
    return IntStream.range(0, from.size())
        .map(id ->
            id < WordIds.FIRST_WORD
                ? id
                : WordIds.of(to.words().id(from.words().word(id - WordIds.FIRST_WORD))))
        .toArray();
  }

  /// Returns the interpolation weights that maximize the likelihood of the held-out `sentences`, by
  /// EM. Words unknown to every model are ignored.
  public double[] fitWeights(List<List<String>> sentences) {
    List<double[]> tokens = new ArrayList<>();
    sentences.stream()
        .filter(sentence -> !sentence.isEmpty())
        .forEach(sentence -> addTokenProbabilities(sentence, tokens));
    if (tokens.isEmpty()) {
      throw new TolkException("there is no held-out text to fit the weights on");
    }
    double[] weights = new double[components.size()];
    Arrays.fill(weights, 1.0 / weights.length);
    double change = 1;
    for (int iteration = 0; iteration < MAX_ITERATIONS && change > TOLERANCE; iteration++) {
      double[] next = new double[weights.length];
      for (double[] token : tokens) {
        double total = 0;
        for (int k = 0; k < weights.length; k++) {
          total += weights[k] * token[k];
        }
        for (int k = 0; k < weights.length; k++) {
          next[k] += weights[k] * token[k] / total / tokens.size();
        }
      }
      change = 0;
      for (int k = 0; k < weights.length; k++) {
        change += Math.abs(next[k] - weights[k]);
      }
      weights = next;
    }
    return weights;
  }

  /// Appends to `tokens`, for each token of `sentence`, its probability under each model.
  private void addTokenProbabilities(List<String> sentence, List<double[]> tokens) {
    int[] states =
        components.stream().mapToInt(component -> component.model.startState()).toArray();
    for (int i = 0; i <= sentence.size(); i++) {
      int word =
          i == sentence.size() ? WordIds.END : WordIds.of(vocabulary.words().id(sentence.get(i)));
      double[] probabilities = new double[components.size()];
      for (int k = 0; k < states.length; k++) {
        probabilities[k] =
            Math.max(Double.MIN_NORMAL, components.get(k).getProbability(states[k], word));
        states[k] = components.get(k).getNextState(states[k], word);
      }
      if (word != WordIds.UNKNOWN) {
        tokens.add(probabilities);
      }
    }
  }

  /// Writes the mixture to `file`. `weights` has one entry per model, and is normalized to sum to
  /// 1.
  public void save(double[] weights, Path file, ModelFormat format, Context context) {
    double total = Arrays.stream(weights).sum();
    if (weights.length != components.size()
        || Arrays.stream(weights).anyMatch(weight -> weight < 0)
        || !(total > 0)
        || Double.isInfinite(total)) {
      throw new UsageException(
          "expected %d weights (one per model, finite, non-negative, not all 0), but got %s"
              .formatted(components.size(), Arrays.toString(weights)));
    }
    double[] normalizedWeights = Arrays.stream(weights).map(weight -> weight / total).toArray();
    format.write(file, context, spill -> mix(normalizedWeights, spill, context));
  }

  private Ngrams mix(double[] weights, SpillFile spill, Context context) {
    float[] unigrams = new float[vocabulary.size()];
    int[] empty = computeStates(new int[0]);
    for (int word = WordIds.START + 1; word < unigrams.length; word++) {
      unigrams[word] = interpolateLog10(weights, empty, word);
    }
    Ngrams ngrams = buildUnion(unigrams, spill, context);
    try (Progress.Task task = context.progress().start("Mixing", ngrams.blocks().size())) {
      Parallel.forEach(
          context.threads(),
          ngrams.blocks().size(),
          b -> {
            for (int n = 2; n <= ngrams.order(); n++) {
              interpolate(ngrams.blocks().get(b), n, weights);
            }
            Backoffs.normalize(ngrams.blocks().get(b), ngrams.order(), unigrams);
            task.advance(1);
          });
    }
    return ngrams;
  }

  private Ngrams buildUnion(float[] unigrams, SpillFile spill, Context context) {
    int order =
        components.stream().mapToInt(component -> component.model.order()).max().orElseThrow();
    NgramList list =
        new NgramList(
            "the mixture",
            vocabulary,
            order,
            unigrams,
            components.stream().mapToLong(component -> component.model.size()).sum(),
            spill);
    for (ComponentModel component : components) {
      int[] ids = mapWordIds(component.model.vocabulary(), vocabulary);
      Parallel.forEach(
          context.threads(),
          NgramModel.PARTITION_COUNT,
          partition ->
              list.add(visitor ->
                  component.model.forEachNgram(
                      partition, createBlankingVisitor(ids, order, visitor))));
    }
    return list.sort(context);
  }

  /// Returns a visitor that maps words through `ids`, and passes the n-grams to `visitor` with
  /// [NgramList#BLANK] values.
  private static NgramVisitor createBlankingVisitor(int[] ids, int order, NgramVisitor visitor) {
    int[] mappedWords = new int[order];
    return (words, n, probability, backoff) -> {
      for (int i = 0; i < n; i++) {
        mappedWords[i] = ids[words[i]];
      }
      visitor.visit(mappedWords, n, NgramList.BLANK, NgramList.BLANK);
    };
  }

  private void interpolate(Block block, int n, double[] weights) {
    int[] first = block.getInts(n, Column.FIRST_NGRAM);
    int[] words = block.getInts(n, Column.WORD);
    float[] log10s = new float[words.length];
    block.forEachContext(
        n,
        (contextWords, context) -> {
          int[] states = computeStates(contextWords);
          for (int ngram = first[context]; ngram < first[context + 1]; ngram++) {
            log10s[ngram] = interpolateLog10(weights, states, words[ngram]);
          }
        });
    block.put(n, Column.LOG10_PROBABILITY, log10s);
  }

  private int[] computeStates(int[] words) {
    int[] states = new int[components.size()];
    for (int k = 0; k < states.length; k++) {
      states[k] = components.get(k).model.emptyState();
      for (int word : words) {
        states[k] = components.get(k).getNextState(states[k], word);
      }
    }
    return states;
  }

  private float interpolateLog10(double[] weights, int[] states, int word) {
    double probability = 0;
    for (int k = 0; k < weights.length; k++) {
      probability += weights[k] * components.get(k).getProbability(states[k], word);
    }
    return Math.min(0, Log10.of(probability));
  }
}
