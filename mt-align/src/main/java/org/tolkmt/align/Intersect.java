package org.tolkmt.align;

import com.google.auto.service.AutoService;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.align.Symmetrizer;

/// The intersection of both directions, which has the highest precision.
@AutoService(Symmetrizer.class)
public final class Intersect extends AbstractComponent implements Symmetrizer {
  public Intersect() {
    super("intersect", "the links that both directions have");
  }

  @Override
  public int[] symmetrize(int[] forward, int[] reverse, int sourceLength, int targetLength) {
    return new GrowingAlignment(forward, reverse, sourceLength, targetLength).toLinks();
  }
}
