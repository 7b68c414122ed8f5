package org.tolkmt.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.tolkmt.api.tune.Tuner;
import org.tolkmt.pipeline.ParallelText;
import org.tolkmt.pipeline.TranslationSystem;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

/** A server with small models: French to English, and English to Hebrew. */
final class TestServer implements AutoCloseable {
  static final ObjectMapper JSON = new ObjectMapper();
  static final Limits LIMITS = new Limits(20_000, 500, 64, Duration.ofSeconds(60), 2);

  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private static final List<String> NOUNS =
      List.of(
          "chat cat חתול",
          "chien dog כלב",
          "livre book ספר",
          "pain bread לחם",
          "mur wall קיר",
          "sac bag תיק",
          "sac bag תיק",
          "sac sack שק");
  private static final List<String> ADJECTIVES =
      List.of("rouge red אדום", "noir black שחור", "vert green ירוק");
  private static final List<String> VERBS = List.of("voit sees רואה", "cache hides מסתיר");
  private static final Path MODELS_DIRECTORY = Path.of("plugins/mt-server/target/test-models");

  static final Path FRENCH = train("fr", 0, "en", 1, "default");
  static final Path HEBREW = train("en", 1, "he", 2, "classic");

  final Server server;

  record Response(int status, String text, HttpHeaders headers) {
    JsonNode json() {
      assertThat(status).as(text).isEqualTo(200);
      return parse(text);
    }

    void assertError(int expected, String part) {
      assertThat(status).as(text).isEqualTo(expected);
      assertThat(headers.firstValue("Content-Type")).contains("application/json");
      assertThat(parse(text).path("error").asString()).contains(part);
    }
  }

  TestServer(String key, Limits limits, boolean learns) {
    this(
        new Models(List.of(TranslationSystem.load(FRENCH), TranslationSystem.load(HEBREW)), learns),
        key,
        limits);
  }

  TestServer(Models models, String key, Limits limits) {
    server = new Server(models, new AccessPolicy("127.0.0.1", 0, key, List.of()), limits);
  }

  private static Path train(
      String source, int sourceColumn, String target, int targetColumn, String preset) {
    Path model = MODELS_DIRECTORY.resolve(source + "-" + target);
    FileUtils.deleteQuietly(model.toFile());
    TranslationSystem.trainer(source, target)
        .preset(preset)
        .use(Tuner.class, "none")
        .train(new ParallelText(generateCorpusSide(sourceColumn), generateCorpusSide(targetColumn)))
        .into(model)
        .close();
    return model;
  }

  private static List<String> generateCorpusSide(int column) {
    Random random = new Random(1);
    Function<List<String>, String> pick =
        words -> words.get(random.nextInt(words.size())).split(" ", -1)[column];
    Supplier<String> nounPhrase =
        () -> {
          String noun = pick.apply(NOUNS);
          String adjective = pick.apply(ADJECTIVES);
          return List.of("le ", "the ", "").get(column)
              + (random.nextBoolean()
                  ? noun
                  : column == 1 ? adjective + " " + noun : noun + " " + adjective);
        };
    return Stream.generate(
            () -> nounPhrase.get() + " " + pick.apply(VERBS) + " " + nounPhrase.get() + ".")
        .limit(400)
        .map(line -> Character.toUpperCase(line.charAt(0)) + line.substring(1))
        .toList();
  }

  /// Parses JSON in which strings may be single-quoted.
  static JsonNode parse(String json) {
    return JSON.reader().with(JsonReadFeature.ALLOW_SINGLE_QUOTES).readTree(json);
  }

  Response get(String path, String... headers) {
    return send(newRequest(path, headers));
  }

  Response post(String path, String json, String... headers) {
    return postRaw(path, "application/json", parse(json).toString(), headers);
  }

  Response postRaw(String path, String type, String body, String... headers) {
    return send(
        newRequest(path, headers)
            .header("Content-Type", type)
            .POST(HttpRequest.BodyPublishers.ofString(body)));
  }

  HttpRequest.Builder newRequest(String path, String... headers) {
    HttpRequest.Builder request = HttpRequest.newBuilder(server.getUri().resolve(path));
    return headers.length == 0 ? request : request.headers(headers);
  }

  static Response send(HttpRequest.Builder request) {
    HttpResponse<String> response =
        HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString()).join();
    return new Response(response.statusCode(), response.body(), response.headers());
  }

  /// Sends `request` verbatim, even if it is invalid HTTP, and returns the whole response.
  String sendRaw(String request) throws IOException {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.getUri().getPort())) {
      socket.getOutputStream().write(request.getBytes(UTF_8));
      socket.shutdownOutput();
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  @Override
  public void close() {
    server.close();
  }
}
