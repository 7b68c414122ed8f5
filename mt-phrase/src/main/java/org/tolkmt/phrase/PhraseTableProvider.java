package org.tolkmt.phrase;

import com.google.auto.service.AutoService;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.Context;
import org.tolkmt.api.Setting;
import org.tolkmt.api.Spec;
import org.tolkmt.api.decode.Feature;
import org.tolkmt.api.decode.FeatureProvider;
import org.tolkmt.api.decode.FeatureProvider.Needs;
import org.tolkmt.api.moses.MosesFeature;
import org.tolkmt.api.phrase.PhraseExtractor;
import org.tolkmt.api.phrase.PhraseScorer;
import org.tolkmt.core.io.LineFormatException;
import org.tolkmt.phrase.moses.TableExporter;
import org.tolkmt.phrase.moses.TableImporter;
import org.tolkmt.phrase.table.PhraseTable;
import org.tolkmt.phrase.table.PhraseTableTrainer;

/** The translation model: ln p(f|e), ln lex(f|e), ln p(e|f) and ln lex(e|f), in Moses' order. */
@AutoService(FeatureProvider.class)
public final class PhraseTableProvider extends AbstractComponent
    implements FeatureProvider, MosesFeature {
  private static final String FILE = "table.bin";

  private final Setting<Spec> extractor =
      component("extractor", PhraseExtractor.class, "consistent", "the phrase extraction method");
  private final Setting<Spec> scorer =
      component("scorer", PhraseScorer.class, "good-turing", "the phrase scoring method");

  private final Setting<String> scores =
      choice("scores", List.of("all", "channel"), "channel uses only the first score, ln p(f|e)");

  public PhraseTableProvider() {
    super(
        "phrase-table", "phrase translation probabilities and lexical weights, in both directions");
  }

  @Override
  public boolean isDistributed() {
    return true;
  }

  @Override
  public Needs needs() {
    return Needs.ALIGNED_CORPUS;
  }

  @Override
  public void train(TrainingData data, Path directory, Context context) {
    PhraseTableTrainer.train(
        data.alignedCorpus(),
        context.registry().get(PhraseExtractor.class, extractor.get()),
        context.registry().get(PhraseScorer.class, scorer.get()),
        directory.resolve(FILE),
        context);
  }

  @Override
  public Feature load(Stored stored) {
    return new PhraseTable(
        stored.folder().resolve(FILE),
        stored.arena(),
        stored.target(),
        scores.get().equals("all") ? Integer.MAX_VALUE : 1);
  }

  @Override
  public List<String> getMosesTypes() {
    return List.of("PhraseDictionaryMemory");
  }

  @Override
  public boolean supportsArgument(String key, String value) {
    return List.of("path", "table-limit", "cache-size").contains(key);
  }

  @Override
  public void importFrom(Import moses, Path directory, Context context) throws IOException {
    String count =
        moses
            .getArgument("num-features")
            .filter(text -> text.matches("[1-9][0-9]{0,3}"))
            .orElseThrow(() ->
                new LineFormatException(
                    "a phrase table needs num-features, the number of its scores"));
    TableImporter.importPhrases(moses, Integer.parseInt(count), directory.resolve(FILE), context);
  }

  @Override
  public Map<String, String> exportTo(Export moses, Context context) {
    Path file = moses.resolveFile(".gz");
    int count = moses.feature().initialWeights().length;
    try (TableExporter exporter =
        TableExporter.of(List.of((PhraseTable) moses.feature()), moses.model(), file, context)) {
      exporter.writePhrases(file, count);
    }
    return Map.of(
        "path",
        file.toString(),
        "num-features",
        Integer.toString(count),
        "input-factor",
        "0",
        "output-factor",
        "0");
  }
}
