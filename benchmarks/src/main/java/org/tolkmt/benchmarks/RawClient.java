package org.tolkmt.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.Locale;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.tolkmt.api.TolkException;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.node.ObjectNode;

/// A minimal HTTP client with one connection to `tolk serve`. It takes little CPU time from the
/// server, and can send invalid requests.
final class RawClient {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Pattern CONTENT_LENGTH = Pattern.compile("(?i)content-length: *(\\d+)");

  private final Socket socket;
  private final InputStream in;
  private final ObjectNode request;

  private record Response(int status, String body) {}

  RawClient(int port, Locale source, Locale target) {
    try {
      socket = new Socket(InetAddress.getLoopbackAddress(), port);
      socket.setTcpNoDelay(true);
      in = new BufferedInputStream(socket.getInputStream());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    request =
        JSON.createObjectNode()
            .put("source", source.toLanguageTag())
            .put("target", target.toLanguageTag());
  }

  String translate(String line) {
    try {
      return JSON.readTree(exchange(formatPost(request.put("q", line).toString()), 200).body)
          .path("translatedText")
          .asString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  String fetchMetrics() throws IOException {
    return exchange("GET /metrics HTTP/1.0\r\nHost: localhost\r\n\r\n", 200).body;
  }

  /// Sends a malformed, oversized or truncated request, and closes the connection.
  void sendInvalidRequest(String line, Random random) {
    String body = request.put("q", line).toString();
    String message = formatPost(body);
    try (socket) {
      switch (random.nextInt(6)) {
        case 0 -> exchange(formatPost(body.substring(0, random.nextInt(body.length()))), 400);
        case 1 -> exchange(message.replace("Content-Length: ", "Content-Length: x"), 400);
        case 2 -> exchange(formatPost(request.put("q", "word ".repeat(5000)).toString()), 413);
        case 3 -> exchange(message.replace("Content-Length: ", "Content-Length: 99999"), 413);
        case 4 ->
            socket
                .getOutputStream()
                .write(message.substring(0, random.nextInt(message.length())).getBytes(UTF_8));
        default -> {
          socket.getOutputStream().write(message.getBytes(UTF_8));
          socket.setSoLinger(true, 0);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String formatPost(String body) {
    return "POST /translate HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: "
        + body.getBytes(UTF_8).length
        + "\r\n\r\n"
        + body;
  }

  private Response exchange(String message, int expectedStatus) throws IOException {
    socket.getOutputStream().write(message.getBytes(UTF_8));
    StringBuilder head = new StringBuilder();
    while (head.indexOf("\r\n\r\n", head.length() - 4) < 0) {
      int next = in.read();
      if (next < 0) {
        throw new EOFException("connection closed; expected status " + expectedStatus);
      }
      head.append((char) next);
    }
    Matcher length = CONTENT_LENGTH.matcher(head);
    byte[] body =
        length.find() ? in.readNBytes(Integer.parseInt(length.group(1))) : in.readAllBytes();
    Response response =
        new Response(Integer.parseInt(head.substring(9, 12)), new String(body, UTF_8));
    if (response.status != expectedStatus) {
      throw new TolkException("expected status " + expectedStatus + ", but got " + response);
    }
    return response;
  }
}
