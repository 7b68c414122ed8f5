package org.example.tolk;

import com.google.auto.service.AutoService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.Context;
import org.tolkmt.api.align.AlignedCorpus;
import org.tolkmt.api.decode.Feature;
import org.tolkmt.api.decode.FeatureProvider;
import org.tolkmt.api.decode.StatefulFeature;

/// A reordering model: the probability of a jump's direction (backward, monotone or forward) given
/// the previous direction, with add-one smoothing.
@AutoService(FeatureProvider.class)
public final class JumpModel extends AbstractComponent implements FeatureProvider {
  private static final int DIRECTION_COUNT = 3;

  public JumpModel() {
    super("jumps", "the log probability of a jump's direction given the previous one");
  }

  @Override
  public Needs needs() {
    return Needs.ALIGNED_CORPUS;
  }

  private static int getDirection(int previousEnd, int start) {
    return 1 + Integer.signum(start - previousEnd);
  }

  @Override
  public void train(TrainingData data, Path directory, Context context) throws IOException {
    AlignedCorpus corpus = data.alignedCorpus();
    double[] counts = new double[DIRECTION_COUNT * DIRECTION_COUNT];
    for (int pair = 0; pair < corpus.size(); pair++) {
      int previousDirection = 0;
      int end = 0;
      for (int start : corpus.get(pair).sourceInTargetOrder()) {
        counts[DIRECTION_COUNT * previousDirection + getDirection(end, start)]++;
        previousDirection = getDirection(end, start);
        end = start + 1;
      }
    }
    Files.write(
        directory.resolve("counts"), Arrays.stream(counts).mapToObj(Double::toString).toList());
  }

  @Override
  public Feature load(Stored stored) throws IOException {
    double[] counts =
        Files.readAllLines(stored.folder().resolve("counts")).stream()
            .mapToDouble(Double::parseDouble)
            .toArray();
    // The state packs the end of the previous phrase and the direction of the jump to it.
    return StatefulFeature.of(
        new float[] {0.3f},
        (state, option, out) -> {
          int row = DIRECTION_COUNT * (int) (state % DIRECTION_COUNT);
          int direction = getDirection((int) (state / DIRECTION_COUNT), option.start());
          double total = counts[row] + counts[row + 1] + counts[row + 2];
          out.add(0, (float) Math.log((counts[row + direction] + 1) / (total + DIRECTION_COUNT)));
          return (long) option.end() * DIRECTION_COUNT + direction;
        });
  }
}
