package org.tolkmt.lm.joint;

import com.google.auto.service.AutoService;
import java.nio.file.Path;
import java.util.List;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.Context;
import org.tolkmt.api.Progress;
import org.tolkmt.api.Setting;
import org.tolkmt.api.Spec;
import org.tolkmt.api.align.AlignedCorpus;
import org.tolkmt.api.decode.Feature;
import org.tolkmt.api.decode.FeatureProvider;
import org.tolkmt.api.text.Corpus;
import org.tolkmt.api.text.WordClasses;
import org.tolkmt.core.Parallel;
import org.tolkmt.core.corpus.PhraseHash;
import org.tolkmt.core.store.FileFormat;
import org.tolkmt.core.store.SectionFile;
import org.tolkmt.core.store.SectionWriter;

/// The neural network joint model (NNJM; Devlin et al. 2014): one hidden layer scores each target
/// word given the two preceding words and a source window around its affiliated word.
@AutoService(FeatureProvider.class)
public final class JointModelProvider extends AbstractComponent implements FeatureProvider {
  private static final int SOURCE_VOCABULARY = 0;
  private static final int TARGET_VOCABULARY = SOURCE_VOCABULARY + ClassVocabulary.SECTION_COUNT;
  private static final int PARAMETERS = TARGET_VOCABULARY + ClassVocabulary.SECTION_COUNT;

  /// The source and the target [ClassVocabulary], then one embedding per [EmbeddingIndex] row.
  private static final FileFormat FORMAT = new FileFormat("joint model", 1);

  private static final String FILE = "network.bin";

  /// The number of networks trained in parallel. Their embeddings are concatenated into one
  /// network.
  private static final int NETWORK_COUNT = 2;

  private static final long MAX_TOKENS = 20_000_000;

  private final Setting<Integer> width =
      integer("width", 64, 8, 1024, "hidden units, rounded down to a multiple of 8");
  private final Setting<Integer> epochs =
      integer("epochs", 3, 1, 100, "training epochs, limited to 20 million tokens in total");
  private final Setting<Spec> classes =
      component("classes", WordClasses.class, "exchange:classes=100,sweeps=3", "the word classes");

  public JointModelProvider() {
    super("nnjm", "neural network joint model: scores each word in its source and target context");
  }

  @Override
  public boolean usesSeed() {
    return true;
  }

  @Override
  public Needs needs() {
    return Needs.ALIGNED_CORPUS;
  }

  @Override
  public void train(TrainingData data, Path directory, Context context) {
    AlignedCorpus corpus = data.alignedCorpus();
    WordClasses clustering = context.registry().get(WordClasses.class, classes.get());
    Context quiet = context.withProgress(Progress.NONE);
    List<Corpus> sides = List.of(corpus.source(), corpus.target());
    List<ClassVocabulary> vocabularies =
        Parallel.map(
            context.threads(),
            sides.size(),
            side ->
                ClassVocabulary.of(sides.get(side), clustering.cluster(sides.get(side), quiet)));
    EmbeddingIndex index = new EmbeddingIndex(vocabularies.get(0), vocabularies.get(1));
    List<NceTrainer> networks = trainNetworks(new TrainingExamples(corpus, index), index, context);
    try (SectionWriter out = FORMAT.create(directory.resolve(FILE))) {
      vocabularies.forEach(side -> side.write(out));
      for (int slot = 0; slot <= EmbeddingIndex.OUTPUT; slot++) {
        for (int symbol = 0; symbol < index.getVocabulary(slot).size(); symbol++) {
          for (NceTrainer network : networks) {
            out.putFloats(network.getEmbedding(slot, symbol));
          }
        }
      }
      out.endSection().finish();
    }
  }

  private List<NceTrainer> trainNetworks(
      TrainingExamples examples, EmbeddingIndex index, Context context) {
    long tokens = Math.min(MAX_TOKENS, (long) epochs.get() * examples.tokenCount());
    int networkWidth = width.get() / NETWORK_COUNT / Vectors.LANES * Vectors.LANES;
    try (Progress.Task task =
        context.progress().start("Training the joint model", NETWORK_COUNT * tokens)) {
      return Parallel.map(
          context.threads(),
          NETWORK_COUNT,
          k -> {
            NceTrainer trainer =
                new NceTrainer(examples, index, networkWidth, PhraseHash.extend(context.seed(), k));
            trainer.train(tokens, task);
            return trainer;
          });
    }
  }

  @Override
  public Feature load(Stored stored) {
    SectionFile sections = FORMAT.open(stored.folder().resolve(FILE), stored.arena());
    EmbeddingIndex index =
        new EmbeddingIndex(
            ClassVocabulary.read(sections, SOURCE_VOCABULARY),
            ClassVocabulary.read(sections, TARGET_VOCABULARY));
    return new JointFeature(index, sections.getSection(PARAMETERS));
  }
}
