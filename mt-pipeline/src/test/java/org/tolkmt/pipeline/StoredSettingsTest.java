package org.tolkmt.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.Registry;
import org.tolkmt.api.Setting;
import org.tolkmt.api.Spec;
import org.tolkmt.api.decode.Rescorer;
import org.tolkmt.pipeline.model.ModelToml;

/** Options merge over a stored model's settings. */
class StoredSettingsTest {
  private static final String LINE = "Le chat noir voit le vélo.";
  private static final ParallelText DEVELOPMENT = ToyLanguage.generateText(3, 2);

  @TempDir Path directory;

  private static final class RankRescorer extends AbstractComponent implements Rescorer {
    private final Setting<Integer> rank = integer("rank", 0, 0, 9, "the index to select");
    private final Setting<Integer> candidates = integer("candidates", 3, 1, 9, "the list size");

    RankRescorer() {
      super("rank", "selects the translation at a fixed index");
    }

    @Override
    public int candidates() {
      return candidates.get();
    }

    @Override
    public Ranker createRanker(Registry registry) {
      return (source, translations, scores) ->
          IntStream.range(0, scores.length).mapToDouble(i -> i == rank.get() ? 1 : 0).toArray();
    }
  }

  private TranslationSystem trainModel() {
    return ToyLanguage.createUntunedTrainer().preset("classic").into(directory);
  }

  @Test
  void searchSettingsMergeOverTheModel() {
    assertThat(trainModel().withSearch(Spec.parse("cube:table-limit=4")).search().settings())
        .containsEntry("pop-limit", "50")
        .containsEntry("table-limit", "4");
  }

  @Test
  void rescorerSettingsMergeOverTheModel() {
    List<Translation> searchOrder = trainModel().translate(LINE, 3);
    Retuner retuner =
        TranslationSystem.retuner(directory).context(TestRegistry.createContext(RankRescorer::new));
    TranslationSystem system = retuner.rescorer("rank:rank=1").tune(DEVELOPMENT);
    assertThat(system.withRescorer("rank:candidates=4").translate(LINE).text())
        .isEqualTo(searchOrder.get(1).text());

    retuner.rescorer("rank:candidates=5").tune(DEVELOPMENT).close();
    assertThat(ModelToml.read(directory).rescorer().orElseThrow().spec())
        .isEqualTo(Spec.parse("rank:rank=1,candidates=5"));

    retuner.rescorer("none").tune(DEVELOPMENT).close();
    assertThat(ModelToml.read(directory).rescorer()).isEmpty();
  }
}
