package org.tolkmt.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tolkmt.api.Progress;
import org.tolkmt.cli.data.Downloader;
import org.tolkmt.cli.data.ProxyEnvironment;
import org.tolkmt.cli.data.PublicCorpus;
import org.tolkmt.pipeline.TranslationSystem;
import org.tolkmt.testkit.RealData;

public class DataCommandTest {
  /** With the SHA-256 of "abc" from FIPS 180. */
  public static final List<PublicCorpus.RemoteFile> FILES =
      List.of(
          new PublicCorpus.RemoteFile(
              "val.en",
              "dev.en",
              3,
              "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"));

  private final Map<String, byte[]> served = new ConcurrentHashMap<>();
  private HttpServer server;
  private URI origin;

  @TempDir Path directory;

  @BeforeEach
  void startServer() throws IOException, URISyntaxException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/raw/",
        exchange -> {
          try (exchange) {
            byte[] body =
                served.get(exchange.getRequestURI().getPath().substring("/raw/".length()));
            exchange.sendResponseHeaders(body == null ? 404 : 200, 0);
            exchange.getResponseBody().write(body == null ? new byte[0] : body);
          }
        });
    server.start();
    origin =
        new URI(
            "http",
            null,
            server.getAddress().getAddress().getHostAddress(),
            server.getAddress().getPort(),
            "/raw",
            null,
            null);
  }

  @AfterEach
  void stopServer() {
    server.stop(0);
  }

  @Test
  void downloadsOnceAndNeverReplacesAFile() throws IOException {
    Downloader downloader = new Downloader(origin, new ProxyEnvironment(Map.of()), Progress.NONE);
    served.put("val.en", "abc".getBytes(UTF_8));
    downloader.download(FILES, directory);
    served.clear();
    downloader.download(FILES, directory);
    assertThat(directory.resolve("dev.en")).hasContent("abc");
    Files.writeString(directory.resolve("dev.en"), "mine");
    assertThatThrownBy(() -> downloader.download(FILES, directory))
        .hasMessageContaining("another file has this name");
    assertThat(directory.resolve("dev.en")).hasContent("mine");
  }

  @Test
  void aMissingOrWrongFileLeavesNothing() {
    CommandResult.of("data", "get", "multi30k", directory, "--from", origin, "--quiet")
        .assertOneMessage(1, "cannot download", "train.en.gz", "HTTP 404");
    served.put("train.en.gz", new byte[9]);
    CommandResult.of("data", "get", "multi30k", directory, "--from", origin, "--quiet")
        .assertOneMessage(1, "wrong checksum");
    assertThat(directory).isEmptyDirectory();
  }

  @Test
  void theRealCorpusPassesItsChecksumsAndItsLicenceIsNamed() throws IOException {
    for (PublicCorpus.RemoteFile file : PublicCorpus.getByName("multi30k").files()) {
      served.put(
          file.remoteName(), Files.readAllBytes(RealData.getPath("multi30k/" + file.localName())));
    }
    assertThat(
            CommandResult.of("data", "get", "multi30k", directory, "--from", origin)
                .requireOutput())
        .contains("Licence: non-commercial");
    assertThat(TranslationSystem.trainer("en", "de").read(directory.resolve("train"), UTF_8).size())
        .isEqualTo(29_000);
  }
}
