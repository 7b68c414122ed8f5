package org.tolkmt.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.tolkmt.api.Context;
import org.tolkmt.api.decode.Feature;
import org.tolkmt.api.decode.LogLinearModel;
import org.tolkmt.api.search.FeatureVector;
import org.tolkmt.api.tune.CandidatePool;
import org.tolkmt.api.tune.Metric;
import org.tolkmt.api.tune.Tuner;
import org.tolkmt.benchmarks.ProcessTimer.TimedRun;
import org.tolkmt.core.Plugins;
import org.tolkmt.core.corpus.WhiteSpace;
import org.tolkmt.core.io.LineReader;
import org.tolkmt.pipeline.Translation;
import org.tolkmt.pipeline.TranslationSystem;

/// Compares Moses' `mert` with Tolk's on the same 100-best lists, with 20 restarts and 2 threads.
final class MertComparison implements CandidatePool {
  private static final int THREADS = 2;

  private final Context context = Plugins.defaultContext().withThreads(THREADS);
  private final Metric bleu = context.registry().get(Metric.class, "bleu:tokenize=none");
  private final List<Sentence> sentences = new ArrayList<>();
  private final List<String> nBestLines = new ArrayList<>();
  private final List<String> references;
  private final double[] initialWeights;

  /// Decodes `source` into 100-best lists with the initial weights of `model`.
  MertComparison(Path model, Path source, Path reference) {
    references = LineReader.readAll(reference, UTF_8);
    try (TranslationSystem system = TranslationSystem.load(model, context)) {
      LogLinearModel tuned = system.browser().getLogLinearModel();
      Map<String, Feature> features = new LinkedHashMap<>();
      tuned.terms().forEach(term -> features.put(term.name(), term.feature()));
      FeatureVector initial = LogLinearModel.of(features, tuned.source(), tuned.target()).weights();
      initialWeights = getTunableValues(tuned, initial);
      system
          .withWeights(initial)
          .translate(LineReader.readAll(source, UTF_8).iterator(), 100, nBest -> add(nBest, tuned));
    }
  }

  private static double[] getTunableValues(LogLinearModel model, FeatureVector vector) {
    return model.terms().stream()
        .filter(term -> term.feature().isTunable())
        .map(term -> term.getDenseValues(vector))
        .flatMapToDouble(values -> IntStream.range(0, values.length).mapToDouble(i -> values[i]))
        .toArray();
  }

  private void add(List<Translation> nBest, LogLinearModel model) {
    Metric.Judge judge = bleu.judge(List.of(references.get(sentences.size())));
    Sentence sentence =
        new Sentence(
            nBest.stream().map(candidate -> getTunableValues(model, candidate.features())).toList(),
            nBest.stream().map(candidate -> judge.statistics(candidate.text())).toList());
    for (int k = 0; k < nBest.size(); k++) {
      nBestLines.add(
          sentences.size()
              + " ||| "
              + nBest.get(k).text()
              + " ||| F= "
              + formatValues(sentence.features.get(k))
              + " ||| 0");
    }
    sentences.add(sentence);
  }

  private static String formatValues(double[] values) {
    return Arrays.stream(values)
        .mapToObj(value -> Float.toString((float) value))
        .collect(Collectors.joining(" "));
  }

  /// Times both optimisers, excluding the computation of metric statistics. Tolk's time is that of
  /// one call without JIT warm-up.
  void run(ProcessTimer timer) throws IOException {
    Path moses = ProcessTimer.getMoses2Path();
    timer.runPeer(
        null,
        moses.resolveSibling("extractor"),
        "--sctype",
        "BLEU",
        "--scfile",
        timer.resolve("scores"),
        "--ffile",
        timer.resolve("features"),
        "-r",
        timer.write("references", references),
        "-n",
        timer.write("lists", nBestLines));
    timer.write(
        "init",
        List.of(
            formatValues(initialWeights),
            "0 ".repeat(initialWeights.length),
            "1 ".repeat(initialWeights.length)));
    TimedRun peer =
        timer.runPeer(
            null,
            "env",
            "-C",
            timer.resolve(""),
            moses.resolveSibling("mert"),
            "-d",
            initialWeights.length,
            "-n",
            20,
            "-r",
            1,
            "--threads",
            THREADS,
            "--ffile",
            "features",
            "--scfile",
            "scores",
            "--ifile",
            "init");
    double[] mosesWeights =
        WhiteSpace.split(Files.readString(timer.resolve("weights.txt"))).stream()
            .limit(initialWeights.length)
            .mapToDouble(Double::parseDouble)
            .toArray();
    long startNanos = System.nanoTime();
    double[] tolkWeights =
        context.registry().get(Tuner.class, "mert").optimize(this, initialWeights, context);
    double seconds = (System.nanoTime() - startNanos) / 1e9;
    ProcessTimer.printHeader(
        "Candidates",
        "Weights",
        "Moses",
        "Tolk",
        "Ratio",
        "BLEU before",
        "Moses' BLEU",
        "Tolk's BLEU");
    ProcessTimer.printRow(
        "%d | %d | %.1f s | %.1f s | %.0fx | %.2f | %.2f | %.2f",
        nBestLines.size(),
        initialWeights.length,
        peer.seconds(),
        seconds,
        peer.seconds() / seconds,
        evaluate(initialWeights),
        evaluate(mosesWeights),
        evaluate(tolkWeights));
  }

  @Override
  public Metric metric() {
    return bleu;
  }

  @Override
  public int size() {
    return sentences.size();
  }

  @Override
  public Candidates get(int sentence) {
    return sentences.get(sentence);
  }

  @Override
  public int getDenseSize() {
    return initialWeights.length;
  }

  private record Sentence(List<double[]> features, List<double[]> statistics)
      implements Candidates {
    @Override
    public int size() {
      return features.size();
    }

    @Override
    public double score(int candidate, double[] weights) {
      double score = 0;
      for (int i = 0; i < weights.length; i++) {
        score += weights[i] * features.get(candidate)[i];
      }
      return score;
    }

    @Override
    public void addFeatures(int candidate, double scale, double[] sum) {
      add(features.get(candidate), scale, sum);
    }

    @Override
    public void addStatistics(int candidate, double[] sum) {
      add(statistics.get(candidate), 1, sum);
    }

    private static void add(double[] values, double scale, double[] sum) {
      for (int i = 0; i < sum.length; i++) {
        sum[i] += scale * values[i];
      }
    }
  }
}
