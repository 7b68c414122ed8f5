package org.tolkmt.server;

import io.javalin.http.HttpStatus;
import java.time.Duration;
import org.tolkmt.api.UsageException;

/// Resource limits that prevent one client from monopolising the server.
///
/// @param maxBodyBytes the maximum request body size; status 413 if exceeded
/// @param maxLineLength the maximum line length in characters; status 413 if exceeded
/// @param maxRequests the maximum number of queued and running requests; status 429 if exceeded
/// @param timeout measured from when the request has been read; status 503 if exceeded
/// @param threadCount the number of translation threads
record Limits(
    int maxBodyBytes, int maxLineLength, int maxRequests, Duration timeout, int threadCount) {
  /// The decoder's token limit. A line never has more tokens than characters.
  private static final int MAX_LINE_LENGTH = 10_000;

  private static final int MAX_REQUESTS = 10_000;

  /// The length limit of the inspection endpoints, whose cost is superlinear in the text length.
  private static final int MAX_INSPECTION_LENGTH = 1000;

  Limits {
    if (maxBodyBytes < 1 || maxLineLength < 1 || maxRequests < 1 || timeout.toMillis() < 1) {
      throw new UsageException(
          "--max-body, --max-length, --max-queue and --timeout must be above 0");
    }
    if (maxLineLength > MAX_LINE_LENGTH || maxRequests > MAX_REQUESTS) {
      throw new UsageException("--max-length and --max-queue can be at most 10000");
    }
  }

  /// Throws a 413 error if `length` exceeds `maxLineLength`.
  void checkLineLength(int length) {
    checkLength(length, maxLineLength);
  }

  /// Returns `text`, or throws a 413 error if it is too long for the inspection endpoints.
  String checkInspectionLength(String text) {
    checkLength(text.length(), Math.min(maxLineLength, MAX_INSPECTION_LENGTH));
    return text;
  }

  private static void checkLength(int length, int limit) {
    if (length > limit) {
      throw new RequestException(
          HttpStatus.CONTENT_TOO_LARGE,
          "a text of " + length + " characters without a line break exceeds the limit of " + limit);
    }
  }
}
