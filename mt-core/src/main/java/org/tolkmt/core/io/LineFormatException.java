package org.tolkmt.core.io;

import org.tolkmt.api.TolkException;

/// A parse error without a location. The caller adds the file and line with [#withLocation].
public final class LineFormatException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public LineFormatException(String message) {
    super(message);
  }

  /// Returns an exception whose message starts with `file` and the 1-based `line`.
  public TolkException withLocation(Object file, long line) {
    return new TolkException(file + ", line " + line + ": " + getMessage(), this);
  }

  /// Quotes `token` for an error message, truncated to 40 characters.
  public static String quote(String token) {
    return "'" + (token.length() > 40 ? token.substring(0, 40) + "…" : token) + "'";
  }
}
