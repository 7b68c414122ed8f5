package org.tolkmt.lm.feature;

import com.google.auto.service.AutoService;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.Context;
import org.tolkmt.api.Setting;
import org.tolkmt.api.Spec;
import org.tolkmt.api.decode.Feature;
import org.tolkmt.api.decode.FeatureProvider;
import org.tolkmt.api.decode.FeatureProvider.Needs;
import org.tolkmt.api.lm.LanguageModel;
import org.tolkmt.api.text.Corpus;
import org.tolkmt.api.text.Vocabulary;
import org.tolkmt.api.text.WordClasses;
import org.tolkmt.core.corpus.EncodedCorpus;
import org.tolkmt.core.corpus.MappedVocabulary;
import org.tolkmt.core.store.FileFormat;
import org.tolkmt.core.store.Section;
import org.tolkmt.core.store.SectionFile;
import org.tolkmt.core.store.SectionWriter;
import org.tolkmt.lm.NgramModel;
import org.tolkmt.lm.NgramTrainer;

/// A class-based language model: an n-gram model over word classes, whose lower sparsity allows a
/// higher order (Wuebker et al. 2013).
@AutoService(FeatureProvider.class)
public final class ClassModelProvider extends AbstractComponent implements FeatureProvider {
  private static final int WORDS = 0;
  private static final int WORD_CLASSES = WORDS + MappedVocabulary.SECTION_COUNT;

  /// The vocabulary, then the class of each word and finally the class of unknown words.
  private static final FileFormat FORMAT = new FileFormat("word classes", 1);

  private static final String CLASSES_FILE = "classes.bin";
  private static final String MODEL_FILE = "lm.bin";

  private final Setting<Integer> order =
      integer("order", 7, 1, NgramTrainer.MAX_ORDER, "the n-gram order, in classes");
  private final Setting<Spec> classes =
      component("classes", WordClasses.class, "exchange:classes=100", "the word classes");

  public ClassModelProvider() {
    super("class-lm", "the log probability of the translation's word classes");
  }

  @Override
  public Needs needs() {
    return Needs.TARGET_TEXT;
  }

  @Override
  public void train(TrainingData data, Path directory, Context context) {
    Corpus text = data.targetText();
    int[] classOf = context.registry().get(WordClasses.class, classes.get()).cluster(text, context);
    try (SectionWriter out = FORMAT.create(directory.resolve(CLASSES_FILE))) {
      MappedVocabulary.write(text.vocabulary(), out);
      out.putInts(classOf).putInts(WordClasses.findLargestClass(classOf)).endSection().finish();
    }
    Corpus sequences =
        EncodedCorpus.encode(
            text.size(),
            sentence ->
                Arrays.stream(text.sentence(sentence))
                    .mapToObj(word -> Integer.toString(classOf[word]))
                    .toList(),
            context,
            steps -> {});
    new NgramTrainer()
        .context(context)
        .order(order.get())
        .prune(List.of(0, 0, 0, 0, 1))
        .train(sequences, directory.resolve(MODEL_FILE));
  }

  @Override
  public Feature load(Stored stored) {
    SectionFile sections = FORMAT.open(stored.folder().resolve(CLASSES_FILE), stored.arena());
    Vocabulary words = new MappedVocabulary(sections, WORDS);
    Section classOf = sections.getSection(WORD_CLASSES);
    LanguageModel model = NgramModel.map(stored.folder().resolve(MODEL_FILE), stored.arena());
    return new LanguageModelFeature(
        model,
        new TargetIds(
            stored.target(),
            word ->
                model.id(
                    Integer.toString(
                        classOf.getInt(
                            words.id(word) == Vocabulary.UNKNOWN
                                ? words.size()
                                : words.id(word))))),
        0.2f);
  }
}
