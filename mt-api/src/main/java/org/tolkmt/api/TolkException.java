package org.tolkmt.api;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/// A failure that the user can fix. The message is complete without a stack trace: it states the
/// problem, its location and the remedy.
public class TolkException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /// Creates an exception whose `message` is shown to the user.
  public TolkException(String message) {
    super(message);
  }

  /// Creates an exception with the underlying `cause`, whose `message` is shown to the user.
  public TolkException(String message, Throwable cause) {
    super(message, cause);
  }

  /// Wraps `cause`, a failure to read or write `file`, with the message `file: reason`.
  public static TolkException fromIoException(Object file, IOException cause) {
    String reason =
        switch (cause) {
          case NoSuchFileException _ -> "no such file or directory";
          case AccessDeniedException _ -> "permission denied";
          case FileAlreadyExistsException _ -> "the file already exists";
          case EOFException _ -> "the file is truncated";
          case FileSystemException failure when failure.getReason() != null -> failure.getReason();
          default -> Objects.requireNonNullElse(cause.getMessage(), cause.toString());
        };
    return new TolkException(file + ": " + reason, cause);
  }

  /// Returns an exception caused by this one, whose message has the 1-based `lineNumber` of the
  /// input as a prefix.
  public TolkException atLine(long lineNumber) {
    return new TolkException("line " + lineNumber + ": " + getMessage(), this);
  }
}
