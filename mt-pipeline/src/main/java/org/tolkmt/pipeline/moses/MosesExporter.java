package org.tolkmt.pipeline.moses;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.io.file.PathUtils;
import org.tolkmt.api.Context;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.decode.Feature;
import org.tolkmt.api.decode.FeatureProvider;
import org.tolkmt.api.decode.LogLinearModel;
import org.tolkmt.api.decode.OptionSource;
import org.tolkmt.api.moses.MosesFeature;
import org.tolkmt.api.moses.MosesSearch;
import org.tolkmt.api.search.Search;
import org.tolkmt.core.io.AtomicFile;
import org.tolkmt.core.store.ResourceArena;
import org.tolkmt.pipeline.model.Manifest;
import org.tolkmt.pipeline.model.ModelToml;
import org.tolkmt.pipeline.translate.LineTranslator;

/** Writes a model as a {@code moses.ini} and text files. */
public final class MosesExporter {

  private final Manifest manifest;
  private final LogLinearModel model;
  private final Context context;
  private final Search<?> search;

  public MosesExporter(Path directory, Context context, ResourceArena arena) {
    this.context = context;
    manifest = ModelToml.read(directory);
    LineTranslator translator = LineTranslator.open(directory, manifest, context.registry(), arena);
    model =
        translator
            .model()
            .features()
            .asLogLinear()
            .orElseThrow(() -> createUnsupportedError(manifest.features().getFirst()));
    search = translator.search();
  }

  /// Writes `moses.ini` last, so that its presence marks `directory` as complete.
  public void exportTo(Path directory) {
    List<MosesFeature> providers = manifest.features().stream().map(this::getMosesFeature).toList();
    try {
      if (Files.exists(directory) && !PathUtils.isEmptyDirectory(directory)) {
        throw new TolkException(
            directory + ": this directory holds other files; choose a new or empty one");
      }
      Path out =
          (Files.isDirectory(directory) ? directory : Files.createDirectories(directory))
              .toRealPath();
      StringBuilder ini = formatHeader();
      ini.append("\n[feature]\n");
      for (int i = 0; i < providers.size(); i++) {
        ini.append(exportFeature(providers.get(i), i, out)).append('\n');
      }
      ini.append("\n[weight]\n");
      for (Manifest.WeightedFeature feature : manifest.features()) {
        ini.append(feature.name()).append('=');
        feature.weights().forEach(weight -> ini.append(' ').append(weight));
        ini.append('\n');
      }
      AtomicFile.write(
          out.resolve("moses.ini"), file -> file.write(ini.toString().getBytes(UTF_8)));
    } catch (IOException e) {
      throw TolkException.fromIoException(directory, e);
    }
  }

  private MosesFeature getMosesFeature(Manifest.WeightedFeature feature) {
    if (context.registry().get(FeatureProvider.class, feature.component().spec())
            instanceof MosesFeature moses
        && feature.sparseWeights().isEmpty()) {
      return moses;
    }
    throw createUnsupportedError(feature);
  }

  private static TolkException createUnsupportedError(Manifest.WeightedFeature feature) {
    return new TolkException(
        "Moses has no feature like " + feature.name() + "; train with --preset classic to export");
  }

  private StringBuilder formatHeader() {
    StringBuilder ini = new StringBuilder("[input-factors]\n0\n\n[mapping]\n");
    List<OptionSource> tables =
        model.terms().stream()
            .map(LogLinearModel.Term::feature)
            .filter(OptionSource.class::isInstance)
            .map(OptionSource.class::cast)
            .toList();
    for (int table = 0; table < tables.size(); table++) {
      ini.append(table).append(" T ").append(table).append('\n');
    }
    int maxPhraseLength = tables.stream().mapToInt(OptionSource::maxSourceLength).max().orElse(0);
    if (maxPhraseLength > MosesIni.DEFAULT_MAX_PHRASE_LENGTH) {
      appendSection(ini, "max-phrase-length", Integer.toString(maxPhraseLength));
    }
    if (search instanceof MosesSearch moses) {
      moses.exportSettings().forEach((section, value) -> appendSection(ini, section, value));
    }
    return ini;
  }

  private static void appendSection(StringBuilder ini, String name, String value) {
    ini.append("\n[").append(name).append("]\n").append(value).append('\n');
  }

  /// Exports the feature's files to `out`, and returns its line of the `[feature]` section.
  private String exportFeature(MosesFeature provider, int index, Path out) throws IOException {
    LogLinearModel.Term term = model.terms().get(index);
    Map<String, String> arguments =
        new TreeMap<>(provider.exportTo(new Export(model, term, out), context));
    if (term.feature() instanceof OptionSource) {
      arguments.put("table-limit", search.spec().settings().getOrDefault("table-limit", "20"));
    }
    // Moses cannot parse a path with a space, # or =. The file name alone works if Moses runs in
    // the output directory.
    arguments.computeIfPresent(
        "path",
        (key, path) -> path.matches("[^\\s#=]*") ? path : Path.of(path).getFileName().toString());
    StringBuilder line =
        new StringBuilder(provider.getMosesTypes().get(0)).append(" name=").append(term.name());
    arguments.forEach((key, value) -> line.append(' ').append(key).append('=').append(value));
    return line.toString();
  }

  private record Export(LogLinearModel model, LogLinearModel.Term term, Path directory)
      implements MosesFeature.Export {
    @Override
    public Feature feature() {
      return term.feature();
    }

    @Override
    public Path resolveFile(String suffix) {
      return directory.resolve(term.name().replaceAll("[^-\\w]", "_") + suffix);
    }
  }
}
