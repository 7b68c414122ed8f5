package org.tolkmt.lm;

import java.io.Serializable;

/// The log probability of one or more sentences. As in KenLM, each end of sentence is a token, and
/// an out-of-vocabulary (OOV) word is scored, and used as context, as the unknown word.
///
/// @param log10 the log10 probability of all tokens
/// @param tokens the token count
/// @param unknownLog10 the contribution of the OOV tokens to `log10`
/// @param unknown the OOV token count
public record TextScore(double log10, long tokens, double unknownLog10, long unknown)
    implements Serializable {
  public static final TextScore ZERO = new TextScore(0, 0, 0, 0);

  public TextScore plus(TextScore other) {
    return new TextScore(
        log10 + other.log10,
        tokens + other.tokens,
        unknownLog10 + other.unknownLog10,
        unknown + other.unknown);
  }

  public double perplexity() {
    return Math.pow(10, -log10 / tokens);
  }

  public double perplexityWithoutUnknown() {
    return Math.pow(10, (unknownLog10 - log10) / (tokens - unknown));
  }
}
