package org.tolkmt.acceptance;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntToDoubleFunction;
import org.apache.spark.api.java.JavaSparkContext;
import org.example.tolk.DiceAligner;
import org.example.tolk.JelinekMercer;
import org.example.tolk.JumpModel;
import org.example.tolk.Perceptron;
import org.example.tolk.WordF1;
import org.tolkmt.align.IbmAligner;
import org.tolkmt.align.Intersect;
import org.tolkmt.align.JointAligner;
import org.tolkmt.align.sentence.Bead;
import org.tolkmt.align.sentence.SentenceAligner;
import org.tolkmt.api.Component;
import org.tolkmt.api.Context;
import org.tolkmt.api.CountOfCounts;
import org.tolkmt.api.Progress;
import org.tolkmt.api.Registry;
import org.tolkmt.api.Setting;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.align.AlignedCorpus;
import org.tolkmt.api.align.Aligner;
import org.tolkmt.api.align.Alignments;
import org.tolkmt.api.align.Link;
import org.tolkmt.api.align.SentencePair;
import org.tolkmt.api.decode.Feature;
import org.tolkmt.api.decode.FeatureProvider;
import org.tolkmt.api.decode.LinearRescorer;
import org.tolkmt.api.decode.LogLinearModel;
import org.tolkmt.api.decode.PhrasePair;
import org.tolkmt.api.decode.Rescorer;
import org.tolkmt.api.decode.Scores;
import org.tolkmt.api.decode.StatefulFeature;
import org.tolkmt.api.decode.TranslationOption;
import org.tolkmt.api.lm.LanguageModel;
import org.tolkmt.api.lm.Smoothing;
import org.tolkmt.api.text.Cleaner;
import org.tolkmt.api.text.Corpus;
import org.tolkmt.api.text.Phrase;
import org.tolkmt.api.text.Piece;
import org.tolkmt.api.text.Vocabulary;
import org.tolkmt.api.tune.CandidatePool;
import org.tolkmt.api.tune.Metric;
import org.tolkmt.api.tune.Tuner;
import org.tolkmt.api.work.Cluster;
import org.tolkmt.api.work.Kernel;
import org.tolkmt.api.work.Parts;
import org.tolkmt.core.Plugins;
import org.tolkmt.core.Workers;
import org.tolkmt.core.corpus.EncodedCorpus;
import org.tolkmt.core.corpus.MappedVocabulary;
import org.tolkmt.core.corpus.Pharaoh;
import org.tolkmt.core.corpus.WhiteSpace;
import org.tolkmt.core.store.FileFormat;
import org.tolkmt.core.store.KeyedRecords;
import org.tolkmt.decoder.BeamSearch;
import org.tolkmt.decoder.CubePruning;
import org.tolkmt.decoder.Distortion;
import org.tolkmt.eval.Bleu;
import org.tolkmt.eval.Evaluation;
import org.tolkmt.experiment.Experiment;
import org.tolkmt.experiment.Results;
import org.tolkmt.lm.Generator;
import org.tolkmt.lm.LineScorer;
import org.tolkmt.lm.Mixture;
import org.tolkmt.lm.NgramModel;
import org.tolkmt.lm.NgramTrainer;
import org.tolkmt.lm.feature.ClassModelProvider;
import org.tolkmt.lm.joint.JointModelProvider;
import org.tolkmt.lm.smoothing.KneserNey;
import org.tolkmt.memory.Examples;
import org.tolkmt.phrase.ConsistentExtractor;
import org.tolkmt.phrase.GoodTuring;
import org.tolkmt.phrase.SimilarPairsProvider;
import org.tolkmt.pipeline.BulkTranslator;
import org.tolkmt.pipeline.Constraints;
import org.tolkmt.pipeline.Corrections;
import org.tolkmt.pipeline.Glossary;
import org.tolkmt.pipeline.ModelBrowser;
import org.tolkmt.pipeline.Retuner;
import org.tolkmt.pipeline.Segmentation;
import org.tolkmt.pipeline.Trainer;
import org.tolkmt.pipeline.Translation;
import org.tolkmt.pipeline.TranslationSystem;
import org.tolkmt.spark.SparkCluster;
import org.tolkmt.text.BpeStep;
import org.tolkmt.text.StandardTokenizer;
import org.tolkmt.text.SuffixSplitter;
import org.tolkmt.text.Truecaser;
import org.tolkmt.tuning.Mert;

/**
 * A compile-time test, never executed: a client of every type and member that the released manual
 * and example use. If this file needs an edit to compile, so do users' programs.
 *
 * <p>Arguments and results have declared types, and only the methods that handle {@link
 * IOException} in the release declare it. {@link ReleasedSpi} covers what plugins implement.
 */
@SuppressWarnings("unused") // The variables exist to check the result types.
final class ReleasedApi {
  private ReleasedApi() {}

  /** Types that are released without any member. */
  static void useTypes() {
    List<Class<?>> classes =
        List.of(
            CountOfCounts.class,
            Evaluation.class,
            Examples.class,
            FileFormat.class,
            Generator.class,
            KeyedRecords.class,
            LineScorer.class,
            LogLinearModel.class,
            Mixture.class,
            Phrase.class,
            PhrasePair.class,
            Progress.class,
            Registry.class,
            Workers.class);
    Class<? extends RuntimeException> exception = TolkException.class;
    Class<? extends Vocabulary> vocabulary = MappedVocabulary.class;
    Class<? extends Rescorer> rescorer = LinearRescorer.class;
    List<Class<? extends Component>> components =
        List.of(
            BeamSearch.class,
            BpeStep.class,
            ClassModelProvider.class,
            ConsistentExtractor.class,
            CubePruning.class,
            Distortion.class,
            GoodTuring.class,
            IbmAligner.class,
            JointModelProvider.class,
            KneserNey.class,
            Mert.class,
            SimilarPairsProvider.class,
            StandardTokenizer.class,
            SuffixSplitter.class,
            Truecaser.class);
  }

  static void useExample() {
    Aligner aligner = new DiceAligner();
    Smoothing smoothing = new JelinekMercer();
    FeatureProvider provider = new JumpModel();
    Tuner tuner = new Perceptron();
    Metric metric = new WordF1();
  }

  static void useComponents(Component component, Setting<Integer> setting, List<Path> plugins) {
    boolean usesSeed = component.usesSeed();
    boolean isDistributed = component.isDistributed();
    Integer value = setting.get();
    Context defaultContext = Plugins.defaultContext();
    Context pluginContext = Plugins.contextWith(plugins);
  }

  static void useCorpora(String line, List<List<String>> sentences, int index) {
    List<String> tokens = WhiteSpace.split(line);
    EncodedCorpus encoded = EncodedCorpus.of(sentences);
    Corpus corpus = encoded;
    int size = corpus.size();
    int[] sentence = corpus.sentence(index);
    int[] counts = corpus.counts();
  }

  static void useAligners(Aligner aligner, Corpus source, Corpus target, Context context) {
    Aligner.Directions directions = aligner.align(source, target, context);
    Aligner.Directions joint = new JointAligner().align(source, target, context);
    Alignments alignments = directions.symmetrized(new Intersect(), source, target);
    Aligner.Directions constructed = new Aligner.Directions(alignments, alignments);
  }

  static void useAlignments(
      Alignments alignments, AlignedCorpus corpus, int index, List<String> sentences) {
    int[] links = alignments.links(index);
    String formatted = Pharaoh.format(links);
    int link = Link.of(index, index);
    int size = corpus.size();
    SentencePair pair = corpus.get(index);
    int[] order = pair.sourceInTargetOrder();
    List<Bead> beads = SentenceAligner.align(sentences, sentences);
  }

  static void useFeatureProviders(
      FeatureProvider provider,
      FeatureProvider.TrainingData data,
      FeatureProvider.Stored stored,
      Context context)
      throws IOException {
    FeatureProvider.Needs needs = provider.needs();
    FeatureProvider.Needs constant = FeatureProvider.Needs.ALIGNED_CORPUS;
    Path directory = stored.folder();
    provider.train(data, directory, context);
    Feature feature = provider.load(stored);
  }

  static void useFeatures(
      FeatureProvider.TrainingData data,
      StatefulFeature.Scorer scorer,
      TranslationOption option,
      Scores scores,
      long state,
      float value) {
    AlignedCorpus corpus = data.alignedCorpus();
    StatefulFeature feature = StatefulFeature.of(new float[] {value}, scorer);
    int start = option.start();
    int end = option.end();
    long nextState = scorer.extend(state, option, scores);
    scorer.foresee(state, start, end, scores);
    scores.add(start, value);
    scores.add("name", value);
  }

  static void useLanguageModels(Path file, Corpus corpus, List<String> words, Context context) {
    NgramTrainer trainer = new NgramTrainer().order(5);
    trainer.train(file, file);
    trainer.train(corpus, file);
    NgramModel opened = NgramModel.open(file, context);
    NgramModel mapped = NgramModel.map(file);
    double ngramScore = opened.score(words);

    LanguageModel model = mapped;
    int wordId = model.id("word");
    int startState = model.startState();
    long step = model.step(startState, wordId);
    float log10 = LanguageModel.log10(step);
    int state = LanguageModel.state(step);
    double sentenceScore = model.score(words);
    float[] wordScores = model.score(new int[] {wordId});
  }

  static void useSmoothing(
      Smoothing smoothing,
      int order,
      CountOfCounts counts,
      Smoothing.Followers followers,
      IntToDoubleFunction probability) {
    Smoothing.Estimator estimator = smoothing.estimator(order, counts);
    double backOffWeight = followers.interpolate(probability);
    long total = followers.total();
  }

  static void useCleaners(Cleaner cleaner, List<String> tokens) {
    Optional<String> reason = cleaner.reasonToDrop(tokens, tokens);
  }

  static void useTuners(
      Tuner tuner, CandidatePool pool, double[] weights, double factor, Context context) {
    double[] optimized = tuner.optimize(pool, weights, context);
    int sentenceCount = pool.size();
    Metric metric = pool.metric();
    CandidatePool.Candidates candidates = pool.get(0);
    int candidateCount = candidates.size();
    int bestIndex = candidates.best(weights);
    candidates.addFeatures(bestIndex, factor, weights);
    candidates.addStatistics(bestIndex, weights);
  }

  static void useMetrics(
      Metric metric, List<String> lines, List<List<String>> references, double[] statistics) {
    int size = metric.size();
    Metric.Judge judge = metric.judge(lines);
    double score = metric.score(statistics);
    double corpusScore = metric.score(lines, references);
    double quality = metric.quality(statistics);
    double referenceLength = metric.referenceLength(statistics);
    Metric sentenceMetric = metric.forSentences();
    double bleu = new Bleu().score(lines, references);
  }

  static void useClusters(String master, JavaSparkContext spark, Context context) {
    SparkCluster connected = SparkCluster.connect(master);
    SparkCluster attached = SparkCluster.on(spark);
    try (Cluster cluster = connected) {
      Context distributed = context.withCluster(cluster);
    }
  }

  static void useParts(
      Parts<String> parts,
      Kernel<String, Long> kernel,
      Kernel<Iterator<String>, Long> sweepKernel,
      Parts.Layout layout,
      Consumer<Long> consumer) {
    Long result = kernel.apply("part");
    Parts<Long> mapped = parts.map("task", kernel);
    parts.collect("task", kernel, consumer);
    parts.sweep("task", sweepKernel, consumer);
    // The shuffle's kernel, writer and partition types are not released, so they are not named.
    List<? extends Parts<?>> shuffled =
        parts.shuffle("task", layout, (items, writers) -> result, consumer);
  }

  static void useTraining(Path path, Context context) {
    Trainer trainer = TranslationSystem.trainer("de", "en");
    Trainer withContext = trainer.context(context);
    Trainer withTrainingSet = trainer.train(path);
    Trainer withDevelopmentSet = trainer.tune(path);
    TranslationSystem trained = trainer.into(path);
    Retuner retuner = TranslationSystem.retuner(path);
  }

  static void useTranslation(Path path, String line, Charset encoding, Context context) {
    TranslationSystem withContext = TranslationSystem.load(path, context);
    try (TranslationSystem system = TranslationSystem.load(path)) {
      Translation best = system.translate(line);
      String text = best.text();
      List<Translation> nBest = system.translate(line, 10);
      List<Translation> batch = system.translate(List.of(line));
      system.translate(List.of(line).iterator(), 10, (List<Translation> translations) -> {});
      system.translate(path, path, encoding);
      Segmentation segmentation = system.segment(best);
      ModelBrowser browser = system.browser();

      Constraints constraints = Constraints.NONE.translate(0, 1, line).copy(1, 2).prefix(line);
      Translation constrained = system.translate(line, constraints);
      List<Translation> constrainedNBest = system.translate(line, constraints, 10);
    }
  }

  static void useMarkupAndGlossaries(TranslationSystem system, Map<String, String> terms) {
    List<Piece> markup =
        List.of(new Piece.Open(1), new Piece.Text("text"), new Piece.Close(1), new Piece.Atom(2));
    List<Piece> translated = system.translateMarkup(markup);
    TranslationSystem withGlossary = system.withGlossary(new Glossary(terms));
  }

  static void useCorrections(TranslationSystem system, Corrections.Pair pair) {
    TranslationSystem withLearning = system.withLearning();
    Corrections corrections = system.corrections();
    corrections.add(List.of(new Corrections.Pair(pair.source(), pair.target())));
    List<Corrections.Pair> pairs = corrections.list();
    boolean removed = corrections.remove(pair.source());
  }

  static void useBulkTranslation(
      Path model,
      Kernel<TranslationSystem, TranslationSystem> configuration,
      Iterator<String> lines,
      Consumer<String> consumer,
      Context context) {
    new BulkTranslator(model, configuration, context).translate(lines, consumer);
  }

  static void useExperiments(Path path, Charset encoding, Context context) {
    Results results = new Experiment(path, encoding, context).run(path);
    String table = results.toTable();
    String title = results.title();
    int sentenceCount = results.sentences();
    List<Long> seeds = results.seeds();
    List<Results.Band> lengths = results.lengths();
    List<Results.SystemResult> systems = results.systems();
    Map<String, Integer> stagesRun = results.stagesRun();
  }
}
