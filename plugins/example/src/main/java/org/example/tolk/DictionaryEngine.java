package org.example.tolk;

import static java.util.stream.Collectors.toMap;

import com.google.auto.service.AutoService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Gatherers;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.Context;
import org.tolkmt.api.align.AlignedCorpus;
import org.tolkmt.api.align.Link;
import org.tolkmt.api.decode.Engine;
import org.tolkmt.api.decode.FeatureProvider.Needs;
import org.tolkmt.api.decode.FeatureProvider.Stored;
import org.tolkmt.api.decode.FeatureProvider.TrainingData;
import org.tolkmt.api.decode.ModelEngine;
import org.tolkmt.api.search.AlignedToken;
import org.tolkmt.api.search.Decoder;
import org.tolkmt.api.search.Hypothesis;
import org.tolkmt.api.search.Search;
import org.tolkmt.api.search.TranslationModel;

/// Translates word for word, with the target word that was most often aligned to each source word.
@AutoService({Engine.class, Search.class})
@SuppressWarnings("rawtypes") // A service file cannot name type arguments.
public final class DictionaryEngine extends AbstractComponent
    implements ModelEngine<DictionaryEngine.Lexicon>, Search<DictionaryEngine.Lexicon> {
  /// The translation of each source word. Other words are copied.
  public record Lexicon(Map<String, String> targets) implements TranslationModel {
    Hypothesis translate(List<String> words) {
      List<AlignedToken> tokens = new ArrayList<>();
      words.forEach(f -> tokens.add(new AlignedToken(targets.getOrDefault(f, f), tokens.size())));
      return Hypothesis.of(tokens, 0);
    }
  }

  public DictionaryEngine() {
    super("dictionary", "word-for-word dictionary look-up");
  }

  @Override
  public String search() {
    return name();
  }

  @Override
  public Needs needs() {
    return Needs.ALIGNED_CORPUS;
  }

  @Override
  public void train(TrainingData data, Path directory, Context context) throws IOException {
    AlignedCorpus corpus = data.alignedCorpus();
    Map<List<String>, Integer> counts = new LinkedHashMap<>();
    for (int i = 0; i < corpus.size(); i++) {
      for (int link : corpus.alignments().links(i)) {
        String f = corpus.source().words(i).get(Link.source(link));
        counts.merge(List.of(f, corpus.target().words(i).get(Link.target(link))), 1, Integer::sum);
      }
    }
    var ascending = counts.keySet().stream().sorted(Comparator.comparing(counts::get));
    Files.write(directory.resolve("lexicon"), ascending.flatMap(List::stream).toList());
  }

  @Override
  public Lexicon load(Stored stored) throws IOException {
    var lines = Files.readAllLines(stored.folder().resolve("lexicon"));
    var pairs = lines.stream().gather(Gatherers.windowFixed(2));
    return new Lexicon(pairs.collect(toMap(List::getFirst, List::getLast, (_, last) -> last)));
  }

  @Override
  public Class<Lexicon> getModelType() {
    return Lexicon.class;
  }

  @Override
  public Decoder createDecoder(Lexicon model) {
    return (inputs, _) -> inputs.stream().map(in -> List.of(model.translate(in.words()))).toList();
  }
}
