package org.tolkmt.documents;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.align.Aligner;
import org.tolkmt.api.tune.Tuner;
import org.tolkmt.pipeline.ParallelText;
import org.tolkmt.pipeline.TranslationSystem;
import org.tolkmt.testkit.DocumentFormatContract;
import org.tolkmt.testkit.RealData;
import org.w3c.dom.NodeList;

/// Uses a toy English-French model, in which adjectives are reordered after their nouns.
class DocumentsTest {
  private static final String WORD_NAMESPACE =
      "http://schemas.openxmlformats.org/wordprocessingml/2006/main";

  @TempDir static Path directory;
  private static TranslationSystem system;

  @Nested
  class Contracts extends DocumentFormatContract {}

  @BeforeAll
  static void train() {
    List<String> source = new ArrayList<>();
    List<String> target = new ArrayList<>();
    for (String noun : List.of("cat chat", "dog chien", "wall mur", "bag sac")) {
      for (String adjective : List.of("black noir", "red rouge", "green vert", " ")) {
        for (String verb : List.of("sleeps dort", "falls tombe", "stays reste")) {
          List<String[]> words =
              Stream.of(noun, adjective, verb).map(pair -> pair.split(" ", -1)).toList();
          source.add(
              "The " + words.get(1)[0] + " " + words.get(0)[0] + " " + words.get(2)[0] + ".");
          target.add("Le " + words.get(0)[1] + " " + words.get(1)[1] + " " + words.get(2)[1] + ".");
        }
      }
    }
    system =
        TranslationSystem.trainer("en", "fr")
            .train(new ParallelText(source, target))
            .use(Aligner.class, "ibm2")
            .use(Tuner.class, "none")
            .into(directory.resolve("model"));
  }

  private static Path translate(Path file) {
    Path output = directory.resolve("out-" + file.getFileName());
    system.translate(file, output, UTF_8);
    return output;
  }

  private static String translate(String name, String text) throws IOException {
    return Files.readString(translate(Files.writeString(directory.resolve(name), text)));
  }

  @Test
  void translatesHtml() throws IOException {
    String page =
        """
        <html lang="en"><head><script>the = "cat";</script></head><body>
        <p class="cat">The <a href="cat?a=1" title="The dog falls.">black</a>
          <b>cat</b> sleeps.<br>The <code>red dog</code> stays.</p>
        <input type="radio" value="The cat sleeps."><p translate="no">The cat sleeps.</p><p>&lt;script&gt; &amp; cat</p></body></html>
        """;
    assertThat(translate("a.html", page))
        .contains(
            "lang=\"fr\"",
            "<script>the = \"cat\";</script>",
            "<p class=\"cat\">Le <b>chat</b> <a href=\"cat?a=1\" title=\"Le chien tombe.\">noir</a> dort.<br>",
            "<code>red dog</code>",
            "value=\"The cat sleeps.\"",
            "<p translate=\"no\">The cat sleeps.</p>",
            "&lt;script")
        .containsOnlyOnce("<script");
  }

  @Test
  void translatesMarkdown() throws IOException {
    String page =
        """
        # The *black* cat sleeps.

        - The [red](cat.md "cat") **dog** falls.
          - The dog stays. `cat`

        | The bag falls. | &lt;b&gt; \\* |
        |---|---|

        ```
        The cat sleeps.
        ```
        """;
    assertThat(translate("a.md", page))
        .startsWith(
            "# Le chat *noir* dort.\n\n- Le **chien** [rouge](cat.md \"cat\") tombe.\n  - Le chien reste. `cat`\n\n| Le sac tombe. | &lt;b&gt; \\* |\n|---|---|\n")
        .endsWith("```\nThe cat sleeps.\n```\n");
  }

  @Test
  void markdownKeepsItsBlocksReferencesAndBreaks() throws IOException {
    String page =
        """
        <div align="center">
        The cat sleeps.
        </div>

        > [!NOTE]
        > The [black cat] sleeps.\s\s
        > The [red][Black Cat] dog falls. `[black cat]` &#42;

        [black cat]: http://cat.example "The cat"
        """;
    assertThat(translate("b.md", page))
        .contains(
            "<div align=\"center\">",
            "</div>",
            "> [!NOTE]\n> Le [chat noir][black cat] dort.  \n> Le chien [rouge][Black Cat] tombe.",
            "`[black cat]`",
            "&#42;",
            "\n[black cat]: http://cat.example \"The cat\"\n");
  }

  private static Path writeDocx(String body) throws IOException {
    Map<String, String> parts =
        Map.of(
            "[Content_Types].xml",
            "<Types xmlns='http://schemas.openxmlformats.org/package/2006/content-types'><Default Extension='rels' ContentType='application/vnd.openxmlformats-package.relationships+xml'/>"
                + "<Override PartName='/word/document.xml' ContentType='application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml'/></Types>",
            "_rels/.rels",
            "<Relationships xmlns='http://schemas.openxmlformats.org/package/2006/relationships'><Relationship Id='r1' Target='word/document.xml'"
                + " Type='http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument'/></Relationships>",
            "word/document.xml",
            "<w:document xmlns:w='"
                + WORD_NAMESPACE
                + "'><w:body>"
                + body
                + "</w:body></w:document>");
    Path file = directory.resolve("a.docx");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
      for (Map.Entry<String, String> part : parts.entrySet()) {
        zip.putNextEntry(new ZipEntry(part.getKey()));
        zip.write(part.getValue().getBytes(UTF_8));
      }
    }
    return file;
  }

  @Test
  void translatesDocx() throws Exception {
    Path file =
        writeDocx(
            "<w:tbl><w:tr><w:tc><w:p><w:r><w:t xml:space='preserve'>The </w:t></w:r><w:r><w:rPr><w:b/></w:rPr><w:t>black</w:t></w:r><w:r><w:t xml:space='preserve'> cat sleeps.</w:t></w:r></w:p></w:tc></w:tr></w:tbl>");
    Path xml = directory.resolve("document.xml");
    try (ZipFile zip = new ZipFile(translate(file).toFile())) {
      Files.copy(zip.getInputStream(zip.getEntry("word/document.xml")), xml);
    }
    assertThat(
            CorporaTest.selectNodes(xml, "//*[name()='w:tc']/*[name()='w:p']")
                .item(0)
                .getTextContent())
        .isEqualTo("Le chat noir dort.");
    assertThat(CorporaTest.selectNodes(xml, "//*[name()='w:b']/../..").item(0).getTextContent())
        .isEqualTo("noir");

    writeDocx("<w:p><w:ins w:id='1' w:author='a'><w:r><w:t>The cat</w:t></w:r></w:ins></w:p>");
    assertThatThrownBy(() -> translate(file))
        .isInstanceOf(TolkException.class)
        .hasMessageContaining("revisions");
    writeDocx(" ".repeat(100_000_000));
    assertThatThrownBy(() -> translate(file)).hasMessageContaining("100 MB");
  }

  @Test
  void translatesXliff1() throws Exception {
    String file =
        """
        <xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2"><file original="a" datatype="x-a" source-language="en-US"><body>
        <trans-unit id="1"><source>The <g id="1">black</g> cat sleeps.<x id="2"/></source><note>cat</note></trans-unit>
        <trans-unit id="2"><source>The dog falls.</source><target state="final">Mine</target></trans-unit>
        <trans-unit id="3"><source>The dog falls.</source><target state="new" state-qualifier="x-a">The dog falls.</target></trans-unit>
        <trans-unit id="4" translate="no"><source>The dog falls.</source></trans-unit>
        </body></file></xliff>
        """;
    assertThat(translate("a.xlf", file))
        .contains(
            ">Le chat <g id=\"1\">noir</g> dort.<x id=\"2\"/></target>",
            "<note>cat</note>",
            "<target state=\"final\">Mine</target>",
            "target-language=\"fr\"")
        .containsOnlyOnce("Le chien tombe.");
    assertThat(
            CorporaTest.selectNodes(
                    directory.resolve("out-a.xlf"),
                    "//target[@state='needs-review-translation'][@state-qualifier='mt-suggestion']")
                .getLength())
        .isEqualTo(2);
    assertThatThrownBy(() -> translate("b.xlf", file.replace("en-US", "de")))
        .hasMessageContaining("from de into any language, not from en into fr");
  }

  @Test
  void translatesXliffBeyondTheJdkLimitsAndIgnoresItsDoctype() throws IOException {
    String note = "<note>" + "&lt;b&gt;".repeat(60_000) + "</note>";
    String file =
        """
        <!DOCTYPE xliff SYSTEM "absent.dtd" [<!ENTITY %% more SYSTEM "absent.ent"> %%more;]>
        <xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2"><file original="a" datatype="x-a" source-language="en"><body>
        %s<trans-unit id="1"%s><source>The dog falls.</source>%s</trans-unit>%s</body></file></xliff>
        """
            .formatted(
                "<group>".repeat(195),
                CorporaTest.formatAttributes(990),
                note,
                "</group>".repeat(195));
    assertThat(translate("large.xlf", file)).contains(">Le chien tombe.</target>", note);
  }

  @Test
  void translatesDocxBeyondTheJdkLimits() throws IOException {
    String escapes = "&lt;b&gt;".repeat(60_000);
    Path file =
        writeDocx(
            "<w:tbl><w:tr><w:tc>".repeat(60)
                + ("<w:p" + CorporaTest.formatAttributes(990) + " x:text='" + escapes + "'>")
                + "<w:r><w:t>The dog falls.</w:t></w:r></w:p>"
                + "</w:tc></w:tr></w:tbl>".repeat(60));
    try (ZipFile zip = new ZipFile(translate(file).toFile())) {
      assertThat(zip.getInputStream(zip.getEntry("word/document.xml")))
          .asString(UTF_8)
          .contains("Le chien tombe.");
    }
  }

  @Test
  void rejectsADocumentInAnotherScriptThanTheModels() {
    assertThatThrownBy(() ->
            translate(
                "script.xlf",
                "<xliff version='1.2'><file source-language='en' target-language='fr-Brai'/></xliff>"))
        .hasMessageContaining("into fr-Brai, not from en into fr");
    assertThatThrownBy(
            () -> translate("script.po", "msgid \"\"\nmsgstr \"Language: fr@cyrillic\\n\"\n"))
        .hasMessageContaining("fr@cyrillic, but the model translates into fr");
  }

  @Test
  void translatesXliff2() throws IOException {
    String file =
        """
        <xliff version="2.0" xmlns="urn:oasis:names:tc:xliff:document:2.0" srcLang="en" trgLang="fr"><file id="f">
        <unit id="1"><notes><note>cat</note></notes><segment><source>The <pc id="1">black</pc> cat sleeps.</source></segment>
        <segment><source>The <mrk id="m" translate="no">dog</mrk> falls.</source></segment></unit>
        <unit id="2"><segment state="final"><source>The dog falls.</source><target>Mine</target></segment></unit>
        </file></xliff>
        """;
    assertThat(
            translate(
                "open.xlf",
                file.replace(" trgLang=\"fr\"", "")
                    .replace("<target>Mine</target>", "")
                    .replace(" state=\"final\"", "")))
        .contains("trgLang=\"fr\"");
    assertThat(
            translate(
                "a2.xlf",
                file.replace("</mrk> falls.</source>", "</mrk> falls.</source><target/>")))
        .contains(
            "trgLang=\"fr\"",
            "<note>cat</note>",
            "state=\"translated\" subState=\"tolk:mt\"",
            "<target>Le chat <pc id=\"1\">noir</pc> dort.</target>",
            ">dog</mrk> tombe.</target>",
            "<target>Mine</target>");
  }

  @Test
  void translatesPo() throws Exception {
    String catalogue =
        """
        msgid ""
        msgstr ""
        "Content-Type: text/plain; charset=UTF-8\\n"
        "Language: fr\\n"
        "Plural-Forms: nplurals=1; plural=0;\\n"

        #: a.c:1
        #, c-format
        msgid "The black cat sleeps.\\n\\t\\"%s\\" %d\\n"
        msgstr ""

        #, c-format
        msgctxt "menu"
        msgid "The dog falls."
        msgid_plural "The dog falls. %d"
        msgstr[0] ""

        msgid "The bag stays."
        msgstr ""

        msgid "The wall stays."
        msgstr "Mine"
        """;
    assertThat(translate("a.po", catalogue))
        .contains(
            "#: a.c:1\n#, fuzzy, c-format\nmsgid",
            "msgstr \"Le chat noir dort.\\n\\t\\\"%s\\\" %d\\n\"",
            "msgstr[0] \"Le chien tombe. %d\"",
            "\n\n#, fuzzy\nmsgid \"The bag stays.\"\nmsgstr \"Le sac reste.\"\n\nmsgid \"The wall stays.\"\nmsgstr \"Mine\"");
    assertPassesMsgfmt(directory.resolve("out-a.po"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"linux-pam.de", "linux-pam.ja", "wtforms.ar", "wtforms.ru"})
  void retranslatedRealCataloguesPassMsgfmt(String name) throws Exception {
    String emptied =
        Files.readString(RealData.getPath("formats/po/" + name + ".po"))
            .replaceAll("(?m)^(msgstr\\S*) \".*\"\n(?!\"Project)(\".*\"\n)*", "$1 \"\"\n")
            .replaceFirst("\"Language: \\w+", "\"Language: fr");
    assertThat(translate(name + ".po", emptied))
        .doesNotContainPattern("(?m)^msgstr\\S* \"\"\n(?!\")");
    assertPassesMsgfmt(directory.resolve("out-" + name + ".po"));
  }

  /// Runs `msgfmt` with `-f`, without which it would skip the new, fuzzy translations.
  private static void assertPassesMsgfmt(Path file) throws Exception {
    Assumptions.assumeTrue(
        Files.isExecutable(Path.of("/usr/bin/msgfmt")), "gettext is not installed");
    Process check =
        new ProcessBuilder("/usr/bin/msgfmt", "-c", "-f", "-o", file + ".mo", file.toString())
            .redirectErrorStream(true)
            .start();
    String diagnostics = new String(check.getInputStream().readAllBytes(), UTF_8);
    assertThat(check.waitFor()).as(diagnostics).isZero();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "v1.2-madcap.xlf",
        "v1.2-okapi-docx.xliff",
        "v1.2-trados.sdlxliff",
        "v2-markdown.xlf",
        "v2-cms-bom.xlf",
        "v2-maxprograms.en-es.xlf",
        "v2-oasis-everything-core.xlf",
        "v2-oasis-sample1.xlf",
        "v2-oasis-withReorderedCodes.xlf"
      })
  void realXliffKeepsItsElements(String name) throws Exception {
    Path file =
        Files.writeString(
            directory.resolve(name),
            Files.readString(RealData.getPath("formats/xliff/" + name))
                .replaceAll("(trgLang|target-language|<target xml:lang)=\"[-\\w]+\"", "$1=\"fr\""));
    // XLIFF 2 lets a writer turn sc and ec into pc.
    String outsideTargets =
        "//*[not(ancestor-or-self::target or self::sc or self::ec or self::pc )]";
    Function<NodeList, Map<String, Long>> names =
        nodes ->
            IntStream.range(0, nodes.getLength())
                .mapToObj(k -> nodes.item(k).getNodeName().replaceFirst(".*:", ""))
                .collect(Collectors.groupingBy(each -> each, Collectors.counting()));
    assertThat(names.apply(CorporaTest.selectNodes(translate(file), outsideTargets)))
        .isEqualTo(names.apply(CorporaTest.selectNodes(file, outsideTargets)));
  }
}
