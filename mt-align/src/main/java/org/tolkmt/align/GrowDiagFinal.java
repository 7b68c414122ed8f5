package org.tolkmt.align;

import com.google.auto.service.AutoService;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.align.Symmetrizer;

/// The grow-diag-final heuristic: aligns every word that is aligned in either direction.
@AutoService(Symmetrizer.class)
public final class GrowDiagFinal extends AbstractComponent implements Symmetrizer {
  public GrowDiagFinal() {
    super("grow-diag-final", "grows the intersection, then adds links that have an unaligned word");
  }

  @Override
  public int[] symmetrize(int[] forward, int[] reverse, int sourceLength, int targetLength) {
    return new GrowingAlignment(forward, reverse, sourceLength, targetLength)
        .growDiagonally()
        .addFinal(forward, 1)
        .addFinal(reverse, 1)
        .toLinks();
  }
}
