package org.tolkmt.cli.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tolkmt.api.Progress;
import org.tolkmt.cli.DataCommandTest;

/** Every origin, redirect target and proxy here is a mock on the loopback interface. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class DownloaderTest {
  private static final InetAddress LOOPBACK = InetAddress.ofLiteral("127.0.0.1");
  private static final String PASSWORD = "password";

  private final SSLSocketFactory defaultFactory = HttpsURLConnection.getDefaultSSLSocketFactory();
  private HttpServer http;
  private HttpsServer https;

  @BeforeAll
  void startServers(@TempDir Path directory) throws Exception {
    SSLContext tls = createSelfSignedContext(directory.resolve("keys.p12"));
    HttpsURLConnection.setDefaultSSLSocketFactory(tls.getSocketFactory());
    http = HttpServer.create(new InetSocketAddress(LOOPBACK, 0), 0, "/", this::respond);
    https = HttpsServer.create(new InetSocketAddress(LOOPBACK, 0), 0, "/", this::respond);
    https.setHttpsConfigurator(new HttpsConfigurator(tls));
    http.start();
    https.start();
  }

  @AfterAll
  void stopServers() {
    HttpsURLConnection.setDefaultSSLSocketFactory(defaultFactory);
    http.stop(0);
    https.stop(0);
  }

  private static SSLContext createSelfSignedContext(Path file) throws Exception {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    command.addAll(List.of("-genkeypair", "-keyalg", "EC", "-dname", "CN=mock"));
    command.addAll(List.of("-ext", "san=ip:127.0.0.1", "-storepass", PASSWORD));
    command.addAll(List.of("-keystore", file.toString()));
    assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
    KeyStore store = KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
    KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
    keys.init(store, PASSWORD.toCharArray());
    TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(store);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
    return context;
  }

  /** The first path segment is the status, and the second selects a redirect's target. */
  private void respond(HttpExchange exchange) throws IOException {
    try (exchange) {
      String[] segments = exchange.getRequestURI().getPath().split("/", -1);
      exchange.getResponseHeaders().add("Connection", "close");
      exchange
          .getResponseHeaders()
          .add(
              "Location",
              switch (segments[2]) {
                case "https" -> getUrl(https, "200/val.en");
                case "relative" -> "/200/val.en";
                case "mail" -> "mailto:nobody";
                default -> "val.en";
              });
      exchange.sendResponseHeaders(Integer.parseInt(segments[1]), 0);
      exchange.getResponseBody().write((segments[1].equals("200") ? "abc" : "").getBytes(UTF_8));
    }
  }

  private static String getUrl(HttpServer server, String path) {
    String scheme = server instanceof HttpsServer ? "https" : "http";
    return scheme + "://127.0.0.1:" + server.getAddress().getPort() + "/" + path;
  }

  private static void download(String url, Map<String, String> environment, Path directory) {
    new Downloader(URI.create(url), new ProxyEnvironment(environment), Progress.NONE)
        .download(DataCommandTest.FILES, directory);
    assertThat(directory.resolve("dev.en")).hasContent("abc");
  }

  @ParameterizedTest
  @CsvSource({"301/https", "302/https", "308/https", "307/relative"})
  void followsRedirects(String path, @TempDir Path directory) {
    download(getUrl(http, path), Map.of(), directory);
  }

  @ParameterizedTest
  @CsvSource({
    "429, (HTTP 429); try again later",
    "503, (HTTP 503); try again later",
    "403, (HTTP 403); check the URL",
    "302/loop, more than 10 redirects",
    "302/mail, not an HTTP URL"
  })
  void namesTheCauseOfAFailure(String path, String message, @TempDir Path directory) {
    assertThatThrownBy(() -> download(getUrl(http, path), Map.of(), directory))
        .hasMessageContaining(message);
    assertThat(directory).isEmptyDirectory();
  }

  @Test
  void selectsTheProxyForEachRedirect(@TempDir Path directory) throws IOException {
    try (MockProxy proxy = new MockProxy()) {
      Map<String, String> environment = Map.of("HTTPS_PROXY", proxy.getUrl("user:p%40ss"));
      download(getUrl(http, "302/https"), environment, directory);
      assertThat(proxy.requests)
          .containsExactly("CONNECT 127.0.0.1:" + https.getAddress().getPort() + " HTTP/1.1");
    }
  }

  @Test
  void usesTheHttpProxyUnlessTheHostIsExcluded(@TempDir Path directory) throws IOException {
    try (MockProxy proxy = new MockProxy()) {
      String proxyUrl = proxy.getUrl("user:p%40ss");
      String url = getUrl(http, "200");
      download(
          url, Map.of("http_proxy", proxyUrl, "NO_PROXY", "127.0.0.1"), directory.resolve("a"));
      assertThat(proxy.requests).isEmpty();
      download(url, Map.of("http_proxy", proxyUrl), directory.resolve("b"));
      assertThat(proxy.requests).containsExactly("GET " + url + "/val.en HTTP/1.1");
    }
  }

  @Test
  void namesAProxyThatRejectsTheCredentials(@TempDir Path directory) throws IOException {
    try (MockProxy proxy = new MockProxy()) {
      Map<String, String> environment = Map.of("https_proxy", proxy.getUrl("user:secret"));
      assertThatThrownBy(() -> download(getUrl(https, "200"), environment, directory))
          .hasMessageContainingAll("through the proxy 127.0.0.1", "407")
          .hasMessageNotContaining("secret");
    }
  }

  /** Requires the credentials user:p@ss. Answers GET itself, and tunnels to the https mock. */
  private final class MockProxy implements AutoCloseable {
    final List<String> requests = new CopyOnWriteArrayList<>();
    private final ServerSocket listener = new ServerSocket(0, 0, LOOPBACK);

    MockProxy() throws IOException {
      Thread.ofPlatform().daemon().start(this::acceptConnections);
    }

    String getUrl(String userInfo) {
      return "http://" + userInfo + "@127.0.0.1:" + listener.getLocalPort();
    }

    private void acceptConnections() {
      while (!listener.isClosed()) {
        try (Socket client = listener.accept()) {
          handleRequest(client);
        } catch (IOException e) {
          // The client or the listener has closed.
        }
      }
    }

    private void handleRequest(Socket client) throws IOException {
      List<String> head =
          new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8))
              .lines()
              .takeWhile(line -> !line.isEmpty())
              .toList();
      if (head.stream().noneMatch("Proxy-Authorization: Basic dXNlcjpwQHNz"::equalsIgnoreCase)) {
        send(client, "407 Denied\r\nProxy-Authenticate: Basic realm=\"mock\"", "");
        return;
      }
      requests.add(head.get(0));
      if (head.get(0).startsWith("GET")) {
        send(client, "200 OK", "abc");
        return;
      }
      try (Socket origin = new Socket(LOOPBACK, https.getAddress().getPort())) {
        send(client, "200 OK", "");
        Thread.ofPlatform().daemon().start(() -> relayBytes(client, origin));
        relayBytes(origin, client);
      }
    }

    private static void send(Socket client, String head, String body) throws IOException {
      client.getOutputStream().write(("HTTP/1.0 " + head + "\r\n\r\n" + body).getBytes(UTF_8));
    }

    private static void relayBytes(Socket from, Socket to) {
      try {
        from.getInputStream().transferTo(to.getOutputStream());
      } catch (IOException e) {
        // One end of the tunnel has closed.
      }
    }

    @Override
    public void close() throws IOException {
      listener.close();
    }
  }
}
