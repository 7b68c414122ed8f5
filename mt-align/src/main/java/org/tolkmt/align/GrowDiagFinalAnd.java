package org.tolkmt.align;

import com.google.auto.service.AutoService;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.align.Symmetrizer;

/// The grow-diag-final-and heuristic, the standard for phrase extraction.
@AutoService(Symmetrizer.class)
public final class GrowDiagFinalAnd extends AbstractComponent implements Symmetrizer {
  public GrowDiagFinalAnd() {
    super("grow-diag-final-and", "grows the intersection, then adds links between unaligned words");
  }

  @Override
  public int[] symmetrize(int[] forward, int[] reverse, int sourceLength, int targetLength) {
    return new GrowingAlignment(forward, reverse, sourceLength, targetLength)
        .growDiagonally()
        .addFinal(forward, 2)
        .addFinal(reverse, 2)
        .toLinks();
  }
}
