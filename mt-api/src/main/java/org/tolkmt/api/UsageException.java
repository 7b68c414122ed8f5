package org.tolkmt.api;

/// An invalid request, independent of the data: for example an unknown name or a value out of
/// range.
public final class UsageException extends TolkException {
  private static final long serialVersionUID = 1;

  /// Creates an exception whose `message` is shown to the user.
  public UsageException(String message) {
    super(message);
  }
}
