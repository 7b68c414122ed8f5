package org.tolkmt.align;

import com.google.auto.service.AutoService;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.align.Symmetrizer;

/// The union of both directions, which has the highest recall.
@AutoService(Symmetrizer.class)
public final class Union extends AbstractComponent implements Symmetrizer {
  public Union() {
    super("union", "the links that either direction has");
  }

  @Override
  public int[] symmetrize(int[] forward, int[] reverse, int sourceLength, int targetLength) {
    return new GrowingAlignment(forward, reverse, sourceLength, targetLength)
        .addFinal(forward, 0)
        .addFinal(reverse, 0)
        .toLinks();
  }
}
