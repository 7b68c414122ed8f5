package org.tolkmt.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.Registry;
import org.tolkmt.api.Setting;
import org.tolkmt.api.decode.LinearRescorer;

class RescorerTuningTest {
  private final List<String> sources = new CopyOnWriteArrayList<>();

  private final class RecordingRescorer extends AbstractComponent implements LinearRescorer {
    private final Setting<String> weights = text("weights", "1", ".*", "a number", "the weight");

    RecordingRescorer() {
      super("recording", "records each source, and returns the search's scores");
    }

    @Override
    public int candidates() {
      return 2;
    }

    @Override
    public Setting<String> weights() {
      return weights;
    }

    @Override
    public Valuer valuer(Registry registry) {
      return (source, translations, scores) -> {
        sources.add(source);
        return Arrays.stream(scores)
            .mapToObj(score -> new float[] {(float) score})
            .toArray(float[][]::new);
      };
    }
  }

  @Test
  void tuningScoresEachSentenceOfALineAsTranslationDoes(@TempDir Path directory) {
    ToyLanguage.createUntunedTrainer().preset("classic").into(directory).close();
    String line = "Le chat voit le mur. Le chien voit le chat.";
    ParallelText development =
        new ParallelText(List.of(line), List.of("The cat sees the wall. The dog sees the cat."));
    try (TranslationSystem system =
        TranslationSystem.retuner(directory)
            .context(TestRegistry.createContext(RecordingRescorer::new))
            .rescorer("recording")
            .tune(development)) {
      List<String> tuningSources = List.copyOf(sources);
      sources.clear();
      system.translate(line);
      assertThat(tuningSources).hasSize(2).isEqualTo(sources);
    }
  }
}
