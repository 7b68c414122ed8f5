package org.tolkmt.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.tolkmt.server.TestServer.parse;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tolkmt.core.Parallel;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class ApiTest {
  private static final String FORM = "application/x-www-form-urlencoded";
  private static final String FRENCH = "'source':'fr','target':'en'";
  private static TestServer testServer;

  @BeforeAll
  static void start() {
    testServer = new TestServer("", TestServer.LIMITS, true);
  }

  @AfterAll
  static void stop() {
    testServer.close();
  }

  private static JsonNode postFrench(String path, String fields) {
    return testServer.post(path, "{" + FRENCH + "," + fields + "}").json();
  }

  private static String translate(String text, String format) {
    return postFrench(
            "/translate", "'format':'" + format + "','q':" + TestServer.JSON.valueToTree(text))
        .get("translatedText")
        .stringValue();
  }

  @Test
  void listsLanguagesAsLibreTranslateDoes() {
    assertThat(testServer.get("/languages/").json())
        .isEqualTo(
            parse(
                "[{'code':'fr','name':'French','targets':['en']},{'code':'en','name':'English','targets':['he']},{'code':'he','name':'Hebrew','targets':[]}]"));
  }

  @Test
  void jsonFormsAndQueryStringGiveTheSameResponse() {
    JsonNode expected = parse("{'translatedText':'The red cat sees the café.'}");
    String form =
        "q=Le+chat+rouge+voit+le+caf%C3%A9.&source=FR-ca&target=en&api_key=&alternatives=&format=text";
    String parts =
        Stream.of(
                "q\"\r\n\r\nLe chat rouge voit le café.",
                "source\"\r\n\r\nfr",
                "target\"\r\n\r\nen")
            .map(part -> "--x\r\nContent-Disposition: form-data; name=\"" + part + "\r\n")
            .collect(Collectors.joining("", "", "--x--\r\n"));
    assertThat(
            List.of(
                postFrench("/translate", "'q':'Le chat rouge voit le café.','api_key':null"),
                testServer.postRaw("/translate", FORM, form).json(),
                testServer.postRaw("/translate?" + form, FORM, "").json(),
                testServer.postRaw("/translate", "multipart/form-data; boundary=x", parts).json()))
        .containsOnly(expected);
  }

  @Test
  void batchRequestReturnsArraysAndPreservesWhitespace() {
    JsonNode response =
        testServer
            .post(
                "/translate",
                "{'q':[' Le chat voit le mur.\\r\\n\\nLe chien voit le sac. ',''],'source':'auto','target':'en','alternatives':2}")
            .json();
    assertThat(response.get("translatedText"))
        .isEqualTo(parse("[' The cat sees the wall.\\r\\n\\nThe dog sees the bag. ','']"));
    assertThat(response.get("detectedLanguage"))
        .hasSize(2)
        .containsOnly(parse("{'confidence':100.0,'language':'fr'}"));
    assertThat(response.at("/alternatives/0"))
        .hasSize(2)
        .first()
        .isEqualTo(parse("' The cat sees the wall.\\r\\n\\nThe dog sees the sack. '"));
    assertThat(response.at("/alternatives/1")).isEmpty();
    assertThat(translate("\u3000chat\rchien\u2028mur\u00a0", "text"))
        .isEqualTo("\u3000cat\rdog\u2028wall\u00a0");
  }

  @ParameterizedTest
  @CsvSource({"Le chien noir,fr", "The green wall,en", "books and cats,en", "שלום,he"})
  void detectsLanguage(String text, String language) {
    assertThat(
            testServer.post("/detect", "{'q':'" + text + "'}").json().at("/0/language").asString())
        .isEqualTo(language);
  }

  @Test
  void textInTheTargetLanguageStaysAndNumbersHaveNoLanguage() {
    assertThat(
            testServer
                .post("/translate", "{'q':'The red dog','source':'auto','target':'en'}")
                .json()
                .get("translatedText")
                .asString())
        .isEqualTo("The red dog");
    assertThat(testServer.post("/detect", "{'q':'123'}").json().at("/0/confidence").asDouble(-1))
        .isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          <p class="a">Le <b>chat</b> rouge voit le mur.</p><p>Le chien</p>|<p class="a">The red <b>cat</b> sees the wall.</p><p>The dog</p>
          Le chat &lt;script&gt; &amp; le chien|The cat &lt;script&gt; &amp; the dog
          <script>le < chat</script><div>Le chat voit <code>le chien</code>.</div>|<script>le < chat</script><div>The cat sees <code>le chien</code>.</div>
          <tr><td> Le chat </td><td translate="no">Le chat</td></tr>|<tr><td> The cat </td><td translate="no">Le chat</td></tr>
          <html><head><title>Le chat</title></head><body>Le mur<br></body></html>|<html><head><title>The cat</title></head><body>The wall<br></body></html>
          <!-- le chat --><hr>|<!-- le chat --><hr>
          <a title="<html>">Le chat</a>|<a title="&lt;html&gt;">The cat</a>
          <col>Le chat|The cat
          <x-y/><b>chat </b><button>mur</button>|<x-y></x-y><b>cat</b> <button>wall</button>
          """)
  void htmlKeepsItsStructureAndItsTextStaysText(String html, String expected) {
    assertThat(translate(html, "html")).isEqualTo(expected);
  }

  @Test
  void glossaryAppliesOnlyToItsRequest() {
    assertThat(
            postFrench(
                    "/translate", "'q':'Le chat voit le mur.','glossary':{'chat':'lion','mur':''}")
                .get("translatedText")
                .asString())
        .isEqualTo("The lion sees the mur.");
    assertThat(translate("Le chat voit le mur.", "text")).isEqualTo("The cat sees the wall.");
  }

  @Test
  void featuresTimesWeightsGiveEachScore() {
    JsonNode response = postFrench("/api/n-best", "'q':'Le chat rouge voit le sac.','n':5");
    assertThat(response.get("n_best")).hasSize(5);
    for (JsonNode translation : response.get("n_best")) {
      double sum = 0;
      for (Map.Entry<String, JsonNode> feature : translation.get("features").properties()) {
        for (int k = 0; k < feature.getValue().size(); k++) {
          sum +=
              feature.getValue().get(k).asDouble()
                  * response.get("weights").get(feature.getKey()).get(k).asDouble();
        }
      }
      assertThat(translation.get("score").asDouble()).isCloseTo(sum, within(1e-3));
    }
    assertThat(response.at("/n_best/0/alignment")).contains(parse("[1,2]"), parse("[2,1]"));
  }

  @Test
  void pickForcesOnePhraseOfALaterSentence() {
    assertThat(
            postFrench(
                    "/api/n-best",
                    "'q':'Le sac voit le mur. Le sac voit le sac.','picks':[{'source':[7,8],'tokens':['sack']}]")
                .at("/n_best/0/text")
                .asString())
        .isEqualTo("The bag sees the wall. The sack sees the bag.");
  }

  @ParameterizedTest
  @CsvSource({
    "'',The bag sees %1$s.",
    "The sa,The sack sees %1$s.",
    "The  sa,The sack sees %1$s.",
    "'The purse ',The purse sees %1$s.",
    "The bag sees %1$s,The bag sees %1$s."
  })
  void completesPrefix(String prefix, String expected) {
    assertThat(
            postFrench("/api/complete", "'q':'Le sac voit %1$s.','prefix':'" + prefix + "'")
                .at("/completions/0/text")
                .asString())
        .isEqualTo(expected);
  }

  @Test
  void alignsWithTheModelsAlignerOrWithItsDecoder() {
    assertThat(
            postFrench(
                    "/api/align",
                    "'q':'Le chat noir voit Zorro.','translation':'The black cat sees Zorro.'")
                .get("alignment"))
        .isEqualTo(parse("[[0,0],[1,2],[2,1],[3,3],[4,4],[5,5]]"));
    assertThat(
            testServer
                .post(
                    "/api/align",
                    "{'source':'en','target':'he','q':'sees Zorro red','translation':'אדום רואה Zorro'}")
                .json()
                .get("alignment"))
        .isEqualTo(parse("[[0,1],[1,2],[2,0]]"));
  }

  @Test
  void queriesPhraseTableAndLanguageModel() {
    assertThat(postFrench("/api/phrases", "'q':'sac'").findValuesAsString("text"))
        .containsExactly("bag", "sack");
    JsonNode words = postFrench("/api/next-words", "'prefix':'The red cat','n':100").get("words");
    assertThat(words.findValuesAsString("word").subList(0, 2))
        .containsExactlyInAnyOrder("sees", "hides");
    assertThat(words.findValues("probability").stream().mapToDouble(JsonNode::asDouble).sum())
        .isCloseTo(1, within(0.01));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          /translate|'q':''|missing q
          /translate|'q':[]|missing q
          /translate|'q':[1]|q must be a string
          /translate|'q':'a','source':null|missing source
          /translate|'q':'a','target':'xx'|'xx' is not supported
          /translate|'q':'a','target':'he'|not available as a target
          /translate|'q':'a','source':'auto','target':'fr'|not available as a target
          /translate|'q':'a','format':'pdf'|format is not supported
          /translate|'q':'a','alternatives':'many'|alternatives
          /translate|'q':'a','glossary':[1]|glossary
          /api/n-best|'q':'a','n':0|from 1 to 100
          /api/n-best|'q':'a','picks':[{'source':[0,9],'tokens':['b']}]|span
          /api/n-best|'q':'a','picks':[{'source':[5,6],'tokens':['b']}]|past the end
          /api/n-best|'q':'a','picks':[{'source':[0,1],'tokens':['']}]|picks
          /api/align|'q':'a'|missing translation
          """)
  void invalidRequestGets400WithMessage(String path, String fields, String message) {
    testServer.post(path, "{" + FRENCH + "," + fields + "}").assertError(400, message);
  }

  @Test
  void malformedBodyOrUriGetsAnErrorObject() {
    for (String body : List.of("", "{", "[]", "{} x", "[".repeat(5000))) {
      testServer.postRaw("/translate", "application/json", body).assertError(400, "JSON");
    }
    testServer.postRaw("/translate", "multipart/form-data", "x").assertError(400, "form");
    testServer.postRaw("/translate", FORM, "q=100%&source=fr&target=en").assertError(400, "form");
    testServer.get("/languages?" + "a".repeat(20_000)).assertError(414, "Long");
    testServer.get("/nothing").assertError(404, "");
    testServer.get("/translate").assertError(405, "");
  }

  @Test
  void randomTextNeverCausesAServerError() {
    List<String> fragments =
        List.of(
            "le",
            "chat",
            " ",
            " ",
            "\n",
            "\r",
            "\0",
            "\u00a0",
            "\u2028",
            "\ud800",
            "\uFFFC",
            "￭",
            "▁",
            "@@",
            "|||",
            "<b>",
            "</b>",
            "<p>",
            "</td>",
            "<br>",
            "<",
            "&amp;",
            "%s",
            "{0}",
            ".",
            "\"",
            "é",
            "e\u0301",
            "\u0301",
            "猫",
            "👩‍👩‍👧",
            "http://a.b/c");
    Random random = new Random(1);
    Supplier<String> text =
        () ->
            random
                .ints(1 + random.nextInt(8), 0, fragments.size())
                .mapToObj(fragments::get)
                .collect(Collectors.joining());
    for (int trial = 0; trial < 300; trial++) {
      ObjectNode request =
          ((ObjectNode) parse("{" + FRENCH + ",'n':3,'alternatives':2}"))
              .put("q", text.get())
              .put("prefix", text.get())
              .put("translation", text.get());
      request
          .put("format", random.nextBoolean() ? "html" : "text")
          .putObject("glossary")
          .put(fragments.get(random.nextInt(fragments.size())), text.get());
      request
          .putArray("picks")
          .addAll(
              random.nextBoolean()
                  ? List.of()
                  : List.of(
                      parse(
                          "{'source':[0,1],'tokens':["
                              + TestServer.JSON.valueToTree(text.get())
                              + "]}")));
      for (String path :
          List.of(
              "/translate",
              "/detect",
              "/api/n-best",
              "/api/complete",
              "/api/align",
              "/api/phrases",
              "/api/next-words")) {
        assertThat(testServer.post(path, request.toString()).status())
            .as("%s %s", path, request)
            .isIn(200, 400);
      }
    }
  }

  @Test
  void responsesHaveTheFieldsRequiredByOpenApi() {
    JsonNode paths = testServer.get("/openapi.json").json().get("paths");
    assertThat(paths).hasSizeGreaterThanOrEqualTo(10);
    for (Map.Entry<String, JsonNode> path : paths.properties()) {
      TestServer.Response response =
          path.getValue().has("get")
              ? testServer.get(path.getKey())
              : testServer.post(path.getKey(), "{" + FRENCH + ",'q':'chat','translation':'cat'}");
      assertThat(response.status()).as(path.getKey()).isEqualTo(200);
      for (JsonNode field : path.getValue().findPath("200").findPath("schema").path("required")) {
        assertThat(response.json().has(field.asString()))
            .as("%s %s", path.getKey(), field)
            .isTrue();
      }
    }
  }

  @Test
  void aCorrectionIsUsedListedAndRemoved() {
    postFrench("/api/learn", "'q':'Le lion voit le mur.','translation':'The simba sees the wall.'");
    assertThat(translate("Le chien cache le lion.", "text")).isEqualTo("The dog hides the simba.");
    assertThat(postFrench("/api/corrections", "'q':null").get("corrections"))
        .isEqualTo(
            parse("[{'q':'Le lion voit le mur.','translation':'The simba sees the wall.'}]"));
    assertThat(
            postFrench("/api/forget", "'q':'Le lion voit le mur.'").get("removed").booleanValue())
        .isTrue();
    assertThat(translate("Le lion", "text")).isEqualTo("The lion");
  }

  @Test
  void concurrentClientsGetTheirOwnResponses() {
    Parallel.forEach(
        16,
        400,
        k ->
            assertThat(translate("Le chat voit le n" + k + ".\nLe mur " + k, "text"))
                .isEqualTo("The cat sees the n" + k + ".\nThe wall " + k));
  }
}
