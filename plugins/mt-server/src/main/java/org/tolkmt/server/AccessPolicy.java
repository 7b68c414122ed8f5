package org.tolkmt.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.net.InetSocketAddress;
import java.security.MessageDigest;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import org.tolkmt.api.UsageException;

/// The server's listen address, allowed host names and API key.
final class AccessPolicy {
  private static final Pattern LOOPBACK_NAME =
      Pattern.compile("localhost|127(\\.\\d{1,3}){3}|\\[::1]");
  private static final String BEARER = "Bearer ";

  private final InetSocketAddress address;
  private final byte[] apiKey;
  private final List<String> allowedHosts;

  /// Validates the options: a server that other machines can reach requires an API key.
  ///
  /// @param apiKey the key that clients must send, or an empty string for none
  /// @param allowedHosts the accepted `Host` header values, in addition to the loopback names
  AccessPolicy(String host, int port, String apiKey, List<String> allowedHosts) {
    if (port < 0 || port > Character.MAX_VALUE) {
      throw new UsageException("--port must be from 0 to 65535");
    }
    address = new InetSocketAddress(host, port);
    if (address.isUnresolved()) {
      throw new UsageException("--host: cannot resolve '" + host + "'");
    }
    if (apiKey.isBlank() && !(isLoopback() && allowedHosts.isEmpty())) {
      throw new UsageException(
          "other machines could reach a server on "
              + (isLoopback() ? allowedHosts.get(0) : host)
              + ", so it needs a key: set TOLK_API_KEY, or give --api-key");
    }
    this.apiKey = apiKey.strip().getBytes(UTF_8);
    this.allowedHosts = allowedHosts.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
  }

  InetSocketAddress getAddress() {
    return address;
  }

  private boolean isLoopback() {
    return address.getAddress().isLoopbackAddress();
  }

  /// Rejects cross-origin requests, and DNS rebinding (a non-loopback `Host` header on a loopback
  /// address).
  void requireSameOrigin(Context http) {
    String host = Objects.requireNonNullElse(http.host(), "").toLowerCase(Locale.ROOT);
    String name = host.replaceFirst(":\\d+$", "");
    if (isLoopback() && !LOOPBACK_NAME.matcher(name).matches() && !allowedHosts.contains(name)) {
      throw new RequestException(
          HttpStatus.FORBIDDEN,
          "this server accepts only localhost as the Host header; behind a proxy, start it with --allow-host");
    }
    String origin = http.header("Origin");
    if (origin != null
        && !origin.equalsIgnoreCase("http://" + host)
        && !origin.equalsIgnoreCase("https://" + host)) {
      throw new RequestException(HttpStatus.FORBIDDEN, "cross-origin requests are not allowed");
    }
  }

  /// Checks the API key, which is sent as LibreTranslate's `api_key` parameter or as a bearer
  /// token.
  void requireKey(RequestParameters request) {
    if (apiKey.length == 0) {
      return;
    }
    String header = request.getHeader("Authorization");
    String providedKey =
        header.startsWith(BEARER)
            ? header.substring(BEARER.length())
            : request.getString("api_key", "");
    if (!MessageDigest.isEqual(providedKey.getBytes(UTF_8), apiKey)) {
      throw new RequestException(
          HttpStatus.FORBIDDEN,
          providedKey.isEmpty() ? "this server needs an API key" : "Invalid API key");
    }
  }
}
