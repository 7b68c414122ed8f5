package org.tolkmt.lm.feature;

import com.google.auto.service.AutoService;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.Context;
import org.tolkmt.api.Registry;
import org.tolkmt.api.Setting;
import org.tolkmt.api.Spec;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.decode.Feature;
import org.tolkmt.api.decode.FeatureProvider;
import org.tolkmt.api.decode.FeatureProvider.Needs;
import org.tolkmt.api.lm.LanguageModel;
import org.tolkmt.api.lm.LanguageModelProvider;
import org.tolkmt.api.lm.Smoothing;
import org.tolkmt.api.moses.MosesFeature;
import org.tolkmt.lm.MosesArpa;
import org.tolkmt.lm.NgramModel;
import org.tolkmt.lm.NgramTrainer;

/** The target language model, as a feature. */
@AutoService(FeatureProvider.class)
public final class LanguageModelFeatureProvider extends AbstractComponent
    implements FeatureProvider, MosesFeature {
  private static final String FILE = "lm.bin";

  private final Setting<Integer> order =
      integer("order", 5, 1, NgramTrainer.MAX_ORDER, "the n-gram order, in words");
  private final Setting<Spec> smoothing =
      component("smoothing", Smoothing.class, "kneser-ney", "the smoothing method");
  private final Setting<Spec> model =
      component("model", LanguageModelProvider.class, "ngram", "the language model type");

  private final Setting<String> text =
      choice(
          "text",
          List.of("parallel", "mono"),
          "train on the target side of the parallel corpus, or on the monolingual corpus");

  public LanguageModelFeatureProvider() {
    super("lm", "the log probability of the translation in the target language");
  }

  @Override
  public boolean isDistributed() {
    return true;
  }

  @Override
  public Needs needs() {
    return text.get().equals("mono") ? Needs.MONOLINGUAL_TEXT : Needs.TARGET_TEXT;
  }

  @Override
  public void train(TrainingData data, Path directory, Context context) throws IOException {
    Registry registry = context.registry();
    // The model inherits order and smoothing if it declares them and its spec omits them.
    Map<String, String> inherited = new HashMap<>(spec().settings());
    inherited.keySet().retainAll(Set.of(order.key(), smoothing.key()));
    inherited
        .keySet()
        .retainAll(
            registry.get(LanguageModelProvider.class, model.get()).spec().settings().keySet());
    registry
        .get(
            LanguageModelProvider.class,
            model.get().withDefaults(new Spec(model.get().name(), inherited)))
        .estimate(data.targetText(), directory.resolve(FILE), context);
  }

  @Override
  public Feature load(Stored stored) throws IOException {
    LanguageModelProvider provider =
        stored.registry().get(LanguageModelProvider.class, model.get());
    LanguageModel loaded = provider.load(stored.folder().resolve(FILE), stored.arena());
    return new LanguageModelFeature.OfWords(
        loaded, stored.target(), needs() == Needs.TARGET_TEXT ? 0.5f : 0.1f);
  }

  @Override
  public List<String> getMosesTypes() {
    return List.of("KENLM", "SRILM", "IRSTLM");
  }

  @Override
  public boolean supportsArgument(String key, String value) {
    return switch (key) {
      case "path", "lazyken", "load" -> true;
      case "order" -> value.matches("\\d{1,9}");
      case "oov-feature" -> MosesFeature.isFalse(value);
      default -> false;
    };
  }

  @Override
  public void importFrom(Import moses, Path directory, Context context) {
    // KENLM ignores the order argument; the other types truncate the model to it.
    int maxOrder =
        moses
            .getArgument("order")
            .filter(value -> !moses.getType().equals("KENLM"))
            .map(Integer::parseInt)
            .orElse(Integer.MAX_VALUE);
    MosesArpa.importFrom(moses.getFile(), maxOrder, directory.resolve(FILE), context);
  }

  @Override
  public Map<String, String> exportTo(Export moses, Context context) {
    if (!(((LanguageModelFeature) moses.feature()).model() instanceof NgramModel ngrams)) {
      throw new TolkException("only n-gram language models can be written as ARPA files");
    }
    Path file = moses.resolveFile(".arpa");
    MosesArpa.export(ngrams, file, context);
    return Map.of(
        "path", file.toString(), "factor", "0", "order", Integer.toString(ngrams.order()));
  }
}
