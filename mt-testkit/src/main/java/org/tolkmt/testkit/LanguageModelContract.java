package org.tolkmt.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.tolkmt.api.lm.LanguageModel;
import org.tolkmt.api.lm.LanguageModelProvider;
import org.tolkmt.api.text.Corpus;

/// The contract of a [LanguageModelProvider].
public abstract class LanguageModelContract extends Contract<LanguageModelProvider> {
  protected LanguageModelContract(String... specs) {
    super(LanguageModelProvider.class, specs);
  }

  @ComponentTest
  void scoresIdenticallyByWordAndInBatches(LanguageModelProvider provider, @TempDir Path directory)
      throws IOException {
    Corpus text = Corpora.getAlignedCorpus().target();
    provider.estimate(text, directory.resolve("model"), context);
    LanguageModel model = provider.load(directory.resolve("model"), Arena.ofAuto());
    assertEquals(model.unknownWord(), model.id("unseen"));
    assertNotEquals(
        model.endOfSentence(), model.id("</s>"), "id() must not return the end-of-sentence id");
    for (List<String> words :
        List.of(text.words(0), List.<String>of(), List.of("unseen", text.words(1).get(0)))) {
      int[] ids =
          IntStream.concat(words.stream().mapToInt(model::id), IntStream.of(model.endOfSentence()))
              .toArray();
      float[] batch = model.score(ids);
      int state = model.startState();
      for (int i = 0; i < ids.length; i++) {
        long step = model.step(state, ids[i]);
        assertTrue(
            batch[i] <= 0 && Float.isFinite(batch[i]), "invalid log10 probability " + batch[i]);
        assertEquals(LanguageModel.log10(step), batch[i], 1e-5);
        state = LanguageModel.state(step);
      }
    }
  }
}
