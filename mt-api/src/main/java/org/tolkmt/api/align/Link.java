package org.tolkmt.api.align;

/// One alignment point between a source and a target word, packed into an `int`. Positions are
/// 0-based within the sentence. Packed links sort by source position, then by target position.
public final class Link {
  /// The maximum token count of an aligned sentence.
  public static final int MAX_LENGTH = Short.MAX_VALUE;

  private Link() {}

  /// Packs the positions `source` and `target`, which must be in `[0, MAX_LENGTH)`. The range is
  /// not checked.
  public static int of(int source, int target) {
    return source << 16 | target;
  }

  /// Returns the source position of the packed `link`.
  public static int source(int link) {
    return link >>> 16;
  }

  /// Returns the target position of the packed `link`.
  public static int target(int link) {
    return link & 0xffff;
  }
}
