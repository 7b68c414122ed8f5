package org.tolkmt.align;

import com.google.auto.service.AutoService;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.align.Symmetrizer;

/// The grow-diag heuristic: adds only links that are connected to the intersection.
@AutoService(Symmetrizer.class)
public final class GrowDiag extends AbstractComponent implements Symmetrizer {
  public GrowDiag() {
    super("grow-diag", "grows the intersection by neighbouring links that have an unaligned word");
  }

  @Override
  public int[] symmetrize(int[] forward, int[] reverse, int sourceLength, int targetLength) {
    return new GrowingAlignment(forward, reverse, sourceLength, targetLength)
        .growDiagonally()
        .toLinks();
  }
}
