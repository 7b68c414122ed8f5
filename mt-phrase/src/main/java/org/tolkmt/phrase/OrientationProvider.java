package org.tolkmt.phrase;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.Context;
import org.tolkmt.api.Setting;
import org.tolkmt.api.Spec;
import org.tolkmt.api.align.SentencePair;
import org.tolkmt.api.decode.Feature;
import org.tolkmt.api.decode.FeatureProvider;
import org.tolkmt.api.decode.FeatureProvider.Needs;
import org.tolkmt.api.decode.LogLinearModel;
import org.tolkmt.api.decode.StatefulFeature;
import org.tolkmt.api.moses.MosesFeature;
import org.tolkmt.api.phrase.PhraseExtractor;
import org.tolkmt.api.work.Kernel;
import org.tolkmt.core.io.LineFormatException;
import org.tolkmt.phrase.moses.TableExporter;
import org.tolkmt.phrase.moses.TableImporter;
import org.tolkmt.phrase.reordering.Corners;
import org.tolkmt.phrase.reordering.MsdFeature;
import org.tolkmt.phrase.reordering.OptionOrientations;
import org.tolkmt.phrase.reordering.OrientationCounter;
import org.tolkmt.phrase.reordering.OrientationTable;
import org.tolkmt.phrase.table.PhraseTable;

/// The base of the lexicalized reordering models. A subclass defines the orientation in training
/// ([Corners]) and in decoding (the scorer).
abstract class OrientationProvider extends AbstractComponent
    implements FeatureProvider, MosesFeature {
  static final String FILE = "orientations.bin";

  /// The optional suffix of a model type: one weight per orientation, which is Moses' default.
  private static final String MOSES_SUFFIX = "-allff";

  private final Setting<Spec> extractor =
      component("extractor", PhraseExtractor.class, "consistent", "the phrase extraction method");
  private final Kernel<SentencePair, Corners> cornersFactory;
  private final Function<OptionOrientations, StatefulFeature.Scorer> scorerFactory;

  OrientationProvider(
      String name,
      String description,
      Kernel<SentencePair, Corners> cornersFactory,
      Function<OptionOrientations, StatefulFeature.Scorer> scorerFactory) {
    super(name, description);
    this.cornersFactory = cornersFactory;
    this.scorerFactory = scorerFactory;
  }

  @Override
  public boolean isDistributed() {
    return true;
  }

  @Override
  public final Needs needs() {
    return Needs.ALIGNED_CORPUS;
  }

  @Override
  public final void train(TrainingData data, Path directory, Context context) {
    OrientationCounter.count(
        data.alignedCorpus(),
        context.registry().get(PhraseExtractor.class, extractor.get()),
        cornersFactory,
        directory.resolve(FILE),
        context);
  }

  @Override
  public final Feature load(Stored stored) {
    return new MsdFeature(
        new OrientationTable(stored.folder().resolve(FILE), stored.arena()), scorerFactory);
  }

  /// Returns the supported values of Moses' `type` argument. Export writes the first.
  abstract List<String> getMosesModelTypes();

  @Override
  public final List<String> getMosesTypes() {
    return List.of("LexicalReordering");
  }

  @Override
  public final boolean supportsArgument(String key, String value) {
    return key.equals("path")
        || (key.equals("type")
            && getMosesModelTypes().contains(value.replaceFirst(MOSES_SUFFIX + "$", "")));
  }

  @Override
  public final void importFrom(Import moses, Path directory, Context context) throws IOException {
    if (moses.getArgument("type").isEmpty()) {
      throw new LineFormatException(
          "LexicalReordering needs a type, such as wbe-msd-bidirectional-fe");
    }
    TableImporter.importOrientations(moses, directory.resolve(FILE), context);
  }

  @Override
  public final Map<String, String> exportTo(Export moses, Context context) {
    Path file = moses.resolveFile(".gz");
    // Orientations are keyed by hash, so the phrases' words come from the phrase tables.
    List<PhraseTable> tables =
        moses.model().terms().stream()
            .map(LogLinearModel.Term::feature)
            .filter(PhraseTable.class::isInstance)
            .map(PhraseTable.class::cast)
            .toList();
    try (TableExporter exporter = TableExporter.of(tables, moses.model(), file, context)) {
      exporter.writeOrientations(file, ((MsdFeature) moses.feature()).table());
    }
    return Map.of(
        "path",
        file.toString(),
        "num-features",
        "6",
        "type",
        getMosesModelTypes().get(0) + MOSES_SUFFIX,
        "input-factor",
        "0",
        "output-factor",
        "0");
  }
}
