package org.tolkmt.lm;

import com.google.auto.service.AutoService;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.List;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.Context;
import org.tolkmt.api.Setting;
import org.tolkmt.api.Spec;
import org.tolkmt.api.lm.LanguageModel;
import org.tolkmt.api.lm.LanguageModelProvider;
import org.tolkmt.api.lm.Smoothing;
import org.tolkmt.api.text.Corpus;

/** Back-off n-gram models. */
@AutoService(LanguageModelProvider.class)
public final class NgramProvider extends AbstractComponent implements LanguageModelProvider {
  private final Setting<Integer> order =
      integer("order", 5, 1, NgramTrainer.MAX_ORDER, "the n-gram order, in words");
  private final Setting<Spec> smoothing =
      component("smoothing", Smoothing.class, "kneser-ney", "the smoothing method");
  private final Setting<Integer> prune =
      integer(
          "prune",
          0,
          0,
          Integer.MAX_VALUE,
          "prunes n-grams of order 3 and higher whose count is at most this");
  private final Setting<ModelFormat> layout =
      enumChoice(
          "layout",
          List.of(ModelFormat.FAST, ModelFormat.COMPACT),
          "the binary format; compact uses 8-bit quantization");

  public NgramProvider() {
    super("ngram", "a back-off n-gram model of any order");
  }

  @Override
  public boolean isDistributed() {
    return true;
  }

  @Override
  public void estimate(Corpus corpus, Path file, Context context) {
    new NgramTrainer()
        .context(context)
        .order(order.get())
        .smoothing(smoothing.text())
        .prune(List.of(0, 0, prune.get()))
        .format(layout.get())
        .train(corpus, file);
  }

  @Override
  public LanguageModel load(Path file, Arena arena) {
    return NgramModel.map(file, arena);
  }
}
