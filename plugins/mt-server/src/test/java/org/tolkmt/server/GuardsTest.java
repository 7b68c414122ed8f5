package org.tolkmt.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.Component;
import org.tolkmt.api.Context;
import org.tolkmt.api.Progress;
import org.tolkmt.api.Registry;
import org.tolkmt.api.Spec;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.UsageException;
import org.tolkmt.api.decode.Rescorer;
import org.tolkmt.core.Plugins;
import org.tolkmt.pipeline.TranslationSystem;
import org.tolkmt.testkit.SubcommandContract;

class GuardsTest {
  private static final String REQUEST = "{'q':'Le chat','source':'fr','target':'en'}";

  @Nested
  class TheCommand extends SubcommandContract {
    TheCommand() {
      super("serve");
    }
  }

  /// A rescorer that blocks on each line until `released` completes.
  private static final class BlockingRescorer extends AbstractComponent
      implements Rescorer, Registry {
    final Semaphore entered = new Semaphore(0);
    final CompletableFuture<Void> released = new CompletableFuture<>();
    private final Registry others = Plugins.defaultContext().registry();

    BlockingRescorer() {
      super("blocking", "blocks until released");
    }

    TestServer serve(int requests, Duration timeout) {
      Context context = new Context(1, 1, this, Progress.NONE);
      return new TestServer(
          new Models(
              List.of(TranslationSystem.load(TestServer.FRENCH, context).withRescorer("blocking")),
              false),
          "",
          new Limits(1000, 100, requests, timeout, 1));
    }

    @Override
    public int candidates() {
      return 1;
    }

    @Override
    public Ranker createRanker(Registry registry) {
      return (source, translations, scores) -> {
        entered.release();
        released.join();
        return scores;
      };
    }

    @Override
    public <T extends Component> T get(Class<T> service, Spec spec) {
      return service == Rescorer.class ? service.cast(this) : others.get(service, spec);
    }

    @Override
    public <T extends Component> List<T> getAll(Class<T> service) {
      return others.getAll(service);
    }
  }

  @Test
  void anyAddressButLoopbackNeedsAKey() {
    // These only check their arguments; nothing listens.
    assertThatThrownBy(() -> new AccessPolicy("0.0.0.0", 0, " ", List.of()))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("TOLK_API_KEY");
    assertThatThrownBy(() -> new AccessPolicy("127.0.0.1", 0, "", List.of("mt.example")))
        .hasMessageContaining("needs a key");
    assertThat(
            new AccessPolicy("0.0.0.0", 0, "secret", List.of())
                .getAddress()
                .getAddress()
                .isAnyLocalAddress())
        .isTrue();
  }

  @Test
  void aKeyIsNeededForAllButThePageAndTheLanguages() {
    try (TestServer testServer = new TestServer("secret", TestServer.LIMITS, false)) {
      testServer.post("/translate", REQUEST).assertError(403, "needs an API key");
      testServer
          .post("/api/phrases", REQUEST, "Authorization", "Bearer secre")
          .assertError(403, "Invalid API key");
      testServer.get("/metrics").assertError(403, "key");
      testServer.post("/translate", REQUEST.replace("{", "{'api_key':'secret',")).json();
      testServer.post("/translate", REQUEST, "Authorization", "Bearer secret").json();
      assertThat(Stream.of("/", "/health", "/languages").map(path -> testServer.get(path).status()))
          .containsOnly(200);
    }
  }

  @Test
  void learningIsDisabledByDefault() {
    try (TestServer testServer = new TestServer("", TestServer.LIMITS, false)) {
      for (String path : List.of("/api/learn", "/api/forget", "/api/corrections")) {
        testServer
            .post(path, REQUEST.replace("{", "{'translation':'A lion',"))
            .assertError(403, "--learn");
      }
      assertThat(testServer.post("/api/n-best", REQUEST).json().get("learns").booleanValue())
          .isFalse();
    }
  }

  @Test
  void rejectsCrossOriginRequestsAndUnknownHosts() throws IOException {
    try (TestServer testServer = new TestServer("", TestServer.LIMITS, false)) {
      for (String origin : List.of("https://other.example", "null", "http://127.0.0.1:1")) {
        testServer.post("/translate", REQUEST, "Origin", origin).assertError(403, "cross-origin");
      }
      TestServer.Response sameOrigin =
          testServer.post(
              "/translate",
              REQUEST,
              "Origin",
              "http://" + testServer.server.getUri().getAuthority());
      assertThat(sameOrigin.status()).isEqualTo(200);
      assertThat(sameOrigin.headers().firstValue("Access-Control-Allow-Origin")).isEmpty();
      for (String host :
          List.of(
              "localhost:9",
              "[::1]",
              "other.example",
              "localhost.other.example",
              "127.0.0.1.other.example")) {
        assertThat(testServer.sendRaw("GET /languages HTTP/1.1\r\nHost: " + host + "\r\n\r\n"))
            .startsWith(host.endsWith("example") ? "HTTP/1.1 403" : "HTTP/1.1 200");
      }
    }
  }

  @Test
  void rejectsOversizedAndTruncatedRequests() throws IOException {
    try (TestServer testServer = new TestServer("", TestServer.LIMITS, false)) {
      testServer
          .post("/translate", REQUEST.replace("Le chat", "chat ".repeat(101)))
          .assertError(413, "limit of 500");
      testServer
          .post("/api/n-best", REQUEST.replace("Le chat", "chat ".repeat(101)))
          .assertError(413, "limit of 500");
      testServer
          .post(
              "/translate",
              REQUEST.replace("'Le chat'", "'" + "<div>".repeat(200) + "','format':'html'"))
          .assertError(413, "nesting depth");
      testServer
          .post(
              "/translate",
              REQUEST.replace(
                  "'Le chat'",
                  "'<p><b title="
                      + "x".repeat(5000)
                      + ">"
                      + "<p><br>".repeat(500)
                      + "','format':'html'"))
          .assertError(413, "unclosed tags");
      testServer
          .post(
              "/translate",
              REQUEST.replace(
                  "'Le chat'",
                  "'" + "a ".repeat(200) + "','glossary':{'a':'" + "!?".repeat(99) + "'}"))
          .assertError(400, "times as long");
      String head =
          "POST /translate HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n";
      assertThat(testServer.sendRaw(head + "Content-Length: 9000000000\r\n\r\n{"))
          .startsWith("HTTP/1.1 413")
          .contains("20000 bytes");
      assertThat(
              testServer.sendRaw(
                  head
                      + "Transfer-Encoding: chunked\r\n\r\n8000\r\n"
                      + " ".repeat(0x8000)
                      + "\r\n0\r\n\r\n"))
          .startsWith("HTTP/1.1 413");
      assertThat(testServer.sendRaw(head + "Content-Length: 100\r\n\r\n{\"q\":"))
          .startsWith("HTTP/1.1 400");
      assertThat(testServer.get("/metrics").text())
          .contains(
              "tolk_request_duration_seconds_count{route=\"/api/n-best\",status=\"413\"} 1",
              "tolk_requests_in_hand 0")
          .doesNotContain("\"500\"");
    }
  }

  @Test
  void fullQueueGets429AndCloseFinishesPendingRequests() throws Exception {
    BlockingRescorer rescorer = new BlockingRescorer();
    try (TestServer testServer = rescorer.serve(1, Duration.ofMinutes(1))) {
      CompletableFuture<TestServer.Response> first =
          CompletableFuture.supplyAsync(() -> testServer.post("/translate", REQUEST));
      rescorer.entered.acquire();
      testServer.post("/translate", REQUEST).assertError(429, "Slowdown");
      testServer.get("/health").json();

      // A connection that arrives just as the server stops accepting gets no response.
      HttpRequest.Builder health = testServer.newRequest("/health").timeout(Duration.ofSeconds(2));
      Thread closing = new Thread(testServer::close);
      closing.start();
      while (CompletableFuture.completedFuture(health)
          .thenApply(TestServer::send)
          .handle((response, failure) -> response != null && response.status() == 200)
          .join()) {
        Thread.sleep(10);
      }
      assertThat(closing.isAlive()).isTrue();
      rescorer.released.complete(null);
      assertThat(first.join().json().get("translatedText").asString()).isEqualTo("The cat");
      closing.join();
    }
  }

  @Test
  void aSlowRequestGets503AndItsOtherLinesAreDropped() {
    BlockingRescorer rescorer = new BlockingRescorer();
    try (TestServer testServer = rescorer.serve(1, Duration.ofMillis(500))) {
      testServer
          .post("/translate", REQUEST.replace("'Le chat'", "['chat','chien','mur']"))
          .assertError(503, "0.5 seconds");
      rescorer.released.complete(null);
      testServer.post("/translate", REQUEST).json();
      assertThat(rescorer.entered.availablePermits()).isEqualTo(2);
    }
  }

  @Test
  void reportsPortInUseAndDuplicateLanguagePair() {
    try (TestServer testServer = new TestServer("", TestServer.LIMITS, false)) {
      TranslationSystem system = TranslationSystem.load(TestServer.FRENCH);
      assertThatThrownBy(() -> new Models(List.of(system, system), false))
          .hasMessageContaining("two models");
      AccessPolicy taken =
          new AccessPolicy("127.0.0.1", testServer.server.getUri().getPort(), "", List.of());
      assertThatThrownBy(() ->
              new Server(new Models(List.of(system), false), taken, TestServer.LIMITS).close())
          .isInstanceOf(TolkException.class)
          .hasMessageContaining("--port");
    }
  }
}
