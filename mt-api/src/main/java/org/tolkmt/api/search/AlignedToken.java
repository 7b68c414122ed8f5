package org.tolkmt.api.search;

/// A target token that is aligned to at most one source token.
///
/// @param text the token
/// @param source the index of the source token, or [#UNALIGNED]
public record AlignedToken(String text, int source) {
  /// The `source` of a token that translates no source token.
  public static final int UNALIGNED = -1;
}
