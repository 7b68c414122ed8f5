package org.tolkmt.align;

import org.tolkmt.align.em.DirectionalAlignment;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.Context;
import org.tolkmt.api.align.Aligner;
import org.tolkmt.api.text.Corpus;

/// An aligner that trains the two directions independently.
abstract class DirectionalAligner extends AbstractComponent implements Aligner {
  DirectionalAligner(String name, String description) {
    super(name, description);
  }

  /// Trains p(target | source), and aligns each token of `target` to a token of `source` or to
  /// NULL.
  abstract DirectionalAlignment train(Corpus source, Corpus target, Context context);

  @Override
  public final Directions align(Corpus source, Corpus target, Context context) {
    checkClusterSupport(context);
    return new Directions(
        train(source, target, context).toForward(), train(target, source, context).toReverse());
  }
}
