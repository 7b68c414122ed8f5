package org.tolkmt.phrase.oov;

import com.google.auto.service.AutoService;
import java.io.IOException;
import java.nio.file.Path;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.Context;
import org.tolkmt.api.Progress;
import org.tolkmt.api.Setting;
import org.tolkmt.api.Spec;
import org.tolkmt.api.decode.Feature;
import org.tolkmt.api.decode.FeatureProvider;
import org.tolkmt.api.lm.LanguageModelProvider;
import org.tolkmt.api.phrase.PhraseExtractor;

/// Adds translation options for out-of-vocabulary (OOV) words: a copy, the translations of a known
/// word with the same prefix, and transliterations.
@AutoService(FeatureProvider.class)
public final class OovFeatureProvider extends AbstractComponent implements FeatureProvider {
  private static final String LEXICON_FILE = "lexicon.bin";

  private final Setting<Spec> extractor =
      component(
          "extractor", PhraseExtractor.class, "consistent", "the phrase table's extraction method");
  private final Setting<Spec> transliterationModel =
      component(
          "spelling",
          LanguageModelProvider.class,
          "ngram:order=4",
          "the n-gram model used for transliteration");

  public OovFeatureProvider() {
    super(
        "guess",
        "translates an unknown word as a known word with the same prefix, or transliterates it");
  }

  @Override
  public Needs needs() {
    return Needs.ALIGNED_CORPUS;
  }

  @Override
  public void train(TrainingData data, Path directory, Context context) throws IOException {
    try (Progress.Task task = context.progress().start("Training the unknown-word model", 2)) {
      WordAlignmentCounts alignmentCounts =
          new WordAlignmentCounts(
              data.alignedCorpus(), context.registry().get(PhraseExtractor.class, extractor.get()));
      WordLexicon.write(alignmentCounts, directory.resolve(LEXICON_FILE));
      task.advance(1);
      Transliterator.train(
          TransliterationMiner.mine(alignmentCounts),
          context.registry().get(LanguageModelProvider.class, transliterationModel.get()),
          directory,
          context.withProgress(Progress.NONE));
      task.advance(1);
    }
  }

  @Override
  public Feature load(Stored stored) throws IOException {
    return new OovFeature(
        new WordLexicon(stored.folder().resolve(LEXICON_FILE), stored.arena(), stored.source()),
        Transliterator.load(
            stored.folder(),
            stored.registry().get(LanguageModelProvider.class, transliterationModel.get()),
            stored.arena()),
        stored.target());
  }
}
