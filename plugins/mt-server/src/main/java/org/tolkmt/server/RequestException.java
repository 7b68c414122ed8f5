package org.tolkmt.server;

import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;

/// An HTTP error response. The message is sent to the client and is not logged.
final class RequestException extends HttpResponseException {
  private static final long serialVersionUID = 1;

  RequestException(HttpStatus status, String message) {
    super(status.getCode(), message);
  }

  static RequestException invalid(String problem) {
    return new RequestException(HttpStatus.BAD_REQUEST, "Invalid request: " + problem);
  }
}
