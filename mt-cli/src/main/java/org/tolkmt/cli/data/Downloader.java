package org.tolkmt.cli.data;

import java.io.IOException;
import java.io.InputStream;
import java.net.Authenticator;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.PasswordAuthentication;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.Progress;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.UsageException;
import org.tolkmt.cli.data.PublicCorpus.RemoteFile;
import org.tolkmt.core.io.AtomicFile;
import org.tolkmt.core.io.Sha256;

/// Downloads files. A file is written only if its checksum matches, and is never overwritten.
public record Downloader(URI origin, ProxyEnvironment proxies, Progress progress) {
  private static final int TIMEOUT_MILLIS = 30_000;
  private static final int MAX_REDIRECTS = 10;
  private static final Set<Integer> REDIRECT_STATUSES = Set.of(301, 302, 303, 307, 308);
  private static final int TOO_MANY_REQUESTS = 429;

  static {
    // By default the JDK sends no Basic credentials to the proxy of an https request.
    System.getProperties().putIfAbsent("jdk.http.auth.tunneling.disabledSchemes", "");
  }

  public Downloader {
    if (!isHttpUrl(origin)) {
      throw new UsageException(origin + ": the URL must start with https:// or http://");
    }
  }

  private static boolean isHttpUrl(URI url) {
    return url.getHost() != null && url.toString().matches("(?i)https?://.*");
  }

  public void download(List<RemoteFile> files, Path directory) {
    try {
      List<RemoteFile> missing = new ArrayList<>();
      for (RemoteFile file : files) {
        Path local = directory.resolve(file.localName());
        if (!Files.exists(local)) {
          missing.add(file);
        } else if (!hasExpectedChecksum(file, readBytes(Files.newInputStream(local), file))) {
          throw new TolkException(
              local + ": another file has this name; move it, or choose another directory");
        }
      }
      try (Progress.Task task = progress.start("Downloading", missing.size())) {
        for (RemoteFile file : missing) {
          byte[] bytes = fetchFile(file);
          Path parent =
              Files.isDirectory(directory) ? directory : Files.createDirectories(directory);
          AtomicFile.writeVerbatim(parent.resolve(file.localName()), out -> out.write(bytes));
          task.advance(1);
        }
      }
    } catch (IOException e) {
      throw TolkException.fromIoException(directory, e);
    }
  }

  private byte[] fetchFile(RemoteFile file) {
    URI url = URI.create(origin + (origin.toString().endsWith("/") ? "" : "/") + file.remoteName());
    byte[] bytes = followRedirects(url, file);
    if (!hasExpectedChecksum(file, bytes)) {
      throw new TolkException(
          url
              + ": wrong checksum, so the file was not kept; try again, or name a mirror with --from");
    }
    return bytes;
  }

  /** Follows redirects itself, because the JDK follows none that changes the scheme. */
  private byte[] followRedirects(URI requested, RemoteFile file) {
    URI url = requested;
    for (int redirectCount = 0; redirectCount <= MAX_REDIRECTS; redirectCount++) {
      Optional<URI> proxy = proxies.findProxy(url);
      String route = url + proxy.map(uri -> " through the proxy " + uri.getHost()).orElse("");
      try {
        HttpURLConnection connection = openConnection(url, proxy);
        int status = connection.getResponseCode();
        if (status == HttpURLConnection.HTTP_OK) {
          return readBytes(connection.getInputStream(), file);
        }
        String location = connection.getHeaderField("Location");
        connection.disconnect();
        if (!REDIRECT_STATUSES.contains(status) || location == null) {
          throw new TolkException(formatFailure(route, "HTTP " + status, getRemedy(status)));
        }
        url = url.resolve(location);
        if (!isHttpUrl(url)) {
          throw new TolkException(
              formatFailure(route, "redirect to " + url + ", not an HTTP URL", "try again later"));
        }
      } catch (IOException | IllegalArgumentException e) {
        String reason = e.getClass().getSimpleName() + ": " + e.getMessage();
        throw new TolkException(formatFailure(route, reason, "check the connection"), e);
      }
    }
    throw new TolkException(
        formatFailure(
            requested.toString(), "more than " + MAX_REDIRECTS + " redirects", "try again later"));
  }

  private static HttpURLConnection openConnection(URI url, Optional<URI> proxy) throws IOException {
    HttpURLConnection connection =
        (HttpURLConnection)
            (proxy.isPresent()
                ? url.toURL().openConnection(toProxy(proxy.get()))
                : url.toURL().openConnection());
    proxy
        .map(URI::getUserInfo)
        .map(ProxyAuthenticator::new)
        .ifPresent(connection::setAuthenticator);
    connection.setInstanceFollowRedirects(false);
    connection.setConnectTimeout(TIMEOUT_MILLIS);
    connection.setReadTimeout(TIMEOUT_MILLIS);
    return connection;
  }

  private static Proxy toProxy(URI url) {
    int port = url.getPort() < 0 ? 80 : url.getPort();
    return new Proxy(Proxy.Type.HTTP, InetSocketAddress.createUnresolved(url.getHost(), port));
  }

  private static String getRemedy(int status) {
    if (status == HttpURLConnection.HTTP_PROXY_AUTH) {
      return "check the proxy's credentials";
    }
    return status == TOO_MANY_REQUESTS || status >= HttpURLConnection.HTTP_INTERNAL_ERROR
        ? "try again later"
        : "check the URL";
  }

  private static String formatFailure(String route, String reason, String remedy) {
    return "cannot download %s (%s); %s, or name a mirror with --from"
        .formatted(route, reason, remedy);
  }

  /// Answers one proxy challenge, so that a wrong password is not retried. Ignores servers.
  private static final class ProxyAuthenticator extends Authenticator {
    private final String userInfo;
    private boolean answered;

    ProxyAuthenticator(String userInfo) {
      this.userInfo = userInfo;
    }

    @Override
    protected @Nullable PasswordAuthentication getPasswordAuthentication() {
      if (getRequestorType() != RequestorType.PROXY || answered) {
        return null;
      }
      answered = true;
      String[] parts = userInfo.split(":", 2);
      return new PasswordAuthentication(parts[0], (parts.length > 1 ? parts[1] : "").toCharArray());
    }
  }

  /// Reads at most the expected size plus one byte, which suffices to detect a wrong file.
  private static byte[] readBytes(InputStream stream, RemoteFile file) throws IOException {
    try (stream) {
      return stream.readNBytes(file.bytes() + 1);
    }
  }

  private static boolean hasExpectedChecksum(RemoteFile file, byte[] bytes) {
    return HexFormat.of().formatHex(Sha256.newDigest().digest(bytes)).equals(file.sha256());
  }
}
