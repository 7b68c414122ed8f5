package org.tolkmt.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.tolkmt.api.Context;
import org.tolkmt.api.align.AlignedCorpus;
import org.tolkmt.api.decode.Feature;
import org.tolkmt.api.decode.FeatureProvider;
import org.tolkmt.api.decode.JumpFeature;
import org.tolkmt.api.decode.PhraseFeature;
import org.tolkmt.api.decode.Scores;
import org.tolkmt.api.decode.StatefulFeature;
import org.tolkmt.api.decode.TranslationOption;
import org.tolkmt.api.text.Corpus;

/// The contract of a [FeatureProvider] and its feature.
public abstract class FeatureContract extends Contract<FeatureProvider> {
  private static final int PATH_COUNT = 12;

  protected FeatureContract(String... specs) {
    super(FeatureProvider.class, specs);
  }

  @ComponentTest
  void dependsOnEarlierPhrasesOnlyThroughItsState(FeatureProvider provider, @TempDir Path directory)
      throws IOException {
    Feature feature = train(provider, directory, context);
    for (ToySentence sentence : createSentences(feature)) {
      List<List<TranslationOption>> paths = sentence.samplePaths(PATH_COUNT);
      List<Values> interleaved = score(feature, sentence, paths);
      for (int k = 0; k < PATH_COUNT; k++) {
        assertEquals(
            score(feature, sentence, paths.subList(k, k + 1)).get(0),
            interleaved.get(k),
            "a hypothesis scores differently when it is interleaved with others, as in a search;"
                + " the scorer must keep all information about earlier phrases in the state");
      }
    }
  }

  @ComponentTest
  void trainsIdenticallyAtAnyThreadCount(FeatureProvider provider, @TempDir Path directory)
      throws IOException {
    List<List<Values>> results = new ArrayList<>();
    for (Context runContext : List.of(context, context.withThreads(3))) {
      Feature feature =
          train(
              provider,
              Files.createDirectory(directory.resolve("run" + results.size())),
              runContext);
      ToySentence sentence = createSentences(feature).get(0);
      results.add(score(feature, sentence, sentence.samplePaths(PATH_COUNT)));
    }
    assertEquals(results.get(0), results.get(1), "the feature values depend on the thread count");
  }

  private static List<ToySentence> createSentences(Feature feature) {
    Corpus text = Corpora.getAlignedCorpus().source();
    List<String> longSentence =
        IntStream.range(0, 20).boxed().flatMap(sentence -> text.words(sentence).stream()).toList();
    return Stream.of(
            longSentence, text.words(0), List.of("s1", "unseen", "s1", "s2"), List.<String>of())
        .map(words -> new ToySentence(words, feature))
        .toList();
  }

  private static Feature train(FeatureProvider provider, Path directory, Context context)
      throws IOException {
    AlignedCorpus corpus = Corpora.getAlignedCorpus();
    FeatureProvider.TrainingData data =
        new FeatureProvider.TrainingData() {
          @Override
          public AlignedCorpus alignedCorpus() {
            assertTrue(
                Set.of(
                        FeatureProvider.Needs.ALIGNED_CORPUS,
                        FeatureProvider.Needs.SIMILAR_PAIRS,
                        FeatureProvider.Needs.PAIRS)
                    .contains(provider.needs()),
                "needs() must declare the use of alignedCorpus()");
            return corpus;
          }

          @Override
          public Corpus targetText() {
            assertTrue(
                Set.of(FeatureProvider.Needs.TARGET_TEXT, FeatureProvider.Needs.MONOLINGUAL_TEXT)
                    .contains(provider.needs()),
                "needs() must declare the use of targetText()");
            return corpus.target();
          }

          @Override
          public AlignedCorpus getDevelopmentSet() {
            assertEquals(
                FeatureProvider.Needs.PAIRS,
                provider.needs(),
                "needs() must be PAIRS to use the development set");
            return corpus;
          }

          @Override
          public Path getCheckpointDirectory() throws IOException {
            return Files.createDirectories(directory.resolve("checkpoints"));
          }
        };
    if (provider.needs() != FeatureProvider.Needs.NOTHING) {
      provider.train(data, directory, context);
    }
    return provider.load(
        new FeatureProvider.Stored(
            directory,
            corpus.source().vocabulary(),
            corpus.target().vocabulary(),
            context.registry(),
            Arena.ofAuto()));
  }

  /// Scores `paths` with one scorer, extending them round-robin by one phrase at a time.
  private static List<Values> score(
      Feature feature, ToySentence sentence, List<List<TranslationOption>> paths) {
    StatefulFeature.Scorer scorer = createScorer(feature);
    long[] states = new long[paths.size()];
    Arrays.fill(states, scorer.start(sentence.words, sentence.options));
    List<Values> values =
        paths.stream()
            .map(path -> new Values(feature.initialWeights().length, new TreeMap<>()))
            .toList();
    for (int step = 0; step <= sentence.words.length(); step++) {
      for (int k = 0; k < paths.size(); k++) {
        if (step < paths.get(k).size()) {
          states[k] = scorer.extend(states[k], paths.get(k).get(step), values.get(k));
        } else if (step == paths.get(k).size()) {
          scorer.finish(states[k], values.get(k));
        }
      }
    }
    return values;
  }

  private static StatefulFeature.Scorer createScorer(Feature feature) {
    if (feature instanceof StatefulFeature stateful) {
      return stateful.newScorer();
    }
    return (previousEnd, option, out) -> {
      if (feature instanceof JumpFeature jumps) {
        jumps.score((int) previousEnd, option.start(), out);
      } else {
        ((PhraseFeature) feature).score(option.pair(), out);
      }
      return option.end();
    };
  }

  private record Values(int denseSize, Map<String, Double> sums) implements Scores {
    @Override
    public void add(int index, float value) {
      assertTrue(
          index >= 0 && index < denseSize, "dense index " + index + " has no initial weight");
      add("#" + index, value);
    }

    @Override
    public void add(String name, float value) {
      assertTrue(Float.isFinite(value), "feature value " + name + " must be finite, not " + value);
      sums.merge(name, (double) value, Double::sum);
    }
  }
}
