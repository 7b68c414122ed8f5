package org.tolkmt.documents;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.text.FileType;
import org.tolkmt.core.Plugins;
import org.tolkmt.pipeline.CorpusFiles;
import org.tolkmt.pipeline.ParallelText;
import org.tolkmt.testkit.CorpusFormatContract;
import org.tolkmt.testkit.RealData;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/// The expected pairs of the real files are extracted independently, with XPath or from the PO
/// syntax.
class CorporaTest {
  @TempDir Path directory;

  @Nested
  class Contracts extends CorpusFormatContract {}

  private static ParallelText read(Path file, String source, String target) {
    return CorpusFiles.readFormatted(
            new FileType.Request(file, source, target, UTF_8), Plugins.defaultContext())
        .orElseThrow();
  }

  static NodeList selectNodes(Path file, String path) throws Exception {
    DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
    factory.setFeature("http://apache.org/xml/features/nonvalidating/load-external-dtd", false);
    return (NodeList)
        XPathFactory.newDefaultInstance()
            .newXPath()
            .evaluate(
                path, factory.newDocumentBuilder().parse(file.toFile()), XPathConstants.NODESET);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          tmx/tico19.en-hi.tmx|en|hi|//tuv[@lang='hi']/seg
          tmx/maxprograms.en-es.tmx|es|en|//tuv[@lang='en']/seg
          tmx/translate-toolkit.en-ca.tmx|en|ca|//tuv[@lang='ca']/seg
          tmx/omegat-project_save.tmx|en|fr|//tuv[@lang='fr']/seg
          tmx/lisa-ImportTest1A.utf16.tmx|en|fr|//tuv[@lang='fr-ca']/seg
          tmx/lisa-ImportTest1F.utf16.tmx|en-US|en-GB|//tuv[@lang='en-gb']/seg
          tmx/lisa-ImportTest1G.utf16.tmx|en_GB|en-US|//tuv[@lang='en-us']/seg
          tmx/lisa-ImportTest2A.utf16.tmx|en|fr|//tuv[@lang='fr-ca' or @lang='FR-CA']/seg
          tmx/lisa-ImportTest2B.utf16.tmx|en|fr|//tuv[@lang='fr-ca' or @lang='FR-CA']/seg
          xliff/v1.2-madcap.xlf|zh|en|//trans-unit[not(ancestor-or-self::*[@translate='no'])]/source
          xliff/v1.2-okapi-docx.xliff|id|en|//trans-unit/source
          xliff/v1.2-trados.sdlxliff|en|de|//trans-unit/target
          xliff/v2-maxprograms.en-es.xlf|en|es|//segment/target
          xliff/v2-cms-bom.xlf|de|en|//segment/source
          xliff/v2-markdown.xlf|it|en|//segment/source
          xliff/v2-oasis-sample1.xlf|en|de|//segment/target
          xliff/v2-oasis-everything-core.xlf|fr|en|//unit[not(@translate='no')]/segment/source
          xliff/v2-oasis-withReorderedCodes.xlf|fr|en|//segment/source
          wmt-xml/sample-src-ref.xml|en|ha|//ref//seg
          wmt-xml/wmttest2022.liv-en.all.xml|liv|en|//ref//seg
          """)
  void readsPairsOfRealFiles(String name, String source, String target, String path)
      throws Exception {
    Path file = RealData.getPath("formats/" + name);
    NodeList nodes = selectNodes(file, path);
    List<String> expected = new ArrayList<>();
    for (int k = 0; k < nodes.getLength(); k++) {
      Element element = (Element) nodes.item(k);
      for (String code : List.of("bpt", "ept", "it", "ph", "ut")) {
        NodeList codes = element.getElementsByTagName(code);
        IntStream.range(0, codes.getLength())
            .mapToObj(codes::item)
            .toList()
            .forEach(node -> node.getParentNode().removeChild(node));
      }
      expected.add(element.getTextContent().replaceAll("\\s+", " ").trim());
    }
    assertThat(read(file, source, target).target()).isNotEmpty().isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "linux-pam.de,de",
    "linux-pam.fi,fi",
    "linux-pam.hi,hi",
    "linux-pam.ja,ja",
    "wtforms.ar,ar",
    "wtforms.ru,ru",
    "wtforms.tr,tr"
  })
  void poYieldsOnePairPerTranslatedNonFuzzyForm(String name, String language) throws IOException {
    Path file = RealData.getPath("formats/po/" + name + ".po");
    long translated =
        Stream.of(Files.readString(file).replace("\"\n\"", "").split("\n\n", -1))
            .skip(1)
            .filter(entry -> !entry.contains("#, fuzzy"))
            .flatMap(String::lines)
            .filter(line -> line.matches("msgstr\\S* \".+\""))
            .count();
    assertThat(read(file, "en", language).target().stream().filter(line -> !line.isEmpty()).count())
        .isEqualTo(translated);
    assertThat(read(file, language, "en").source()).isEqualTo(read(file, "en", language).target());
    assertThatThrownBy(() -> read(file, "en", "sv")).hasMessageContaining("no text in 'sv'");
  }

  @Test
  void wmtSgmlMatchesOfficialPlainText() {
    Function<String, List<String>> plain =
        language ->
            RealData.readLines("formats/wmt-sgml/newssyscomb2009." + language).stream()
                .map(line -> line.replaceAll(" +", " ").trim())
                .toList();
    Path references = RealData.getPath("formats/wmt-sgml/newssyscomb2009-ref.en.sgm");
    assertThat(read(references, "de", "en"))
        .isEqualTo(new ParallelText(plain.apply("de"), plain.apply("en")));
    assertThat(read(references, "", "").target()).isEqualTo(plain.apply("en"));
    String other = "formats/wmt-sgml/newstest2010-src.de.sgm";
    assertThat(read(RealData.getPath(other), "de", "en").size())
        .isEqualTo(
            RealData.readLines(other).stream().filter(line -> line.startsWith("<seg")).count());
  }

  private Path writeTmx(String doctype, String units) throws IOException {
    return Files.writeString(
        directory.resolve("a.tmx"),
        doctype
            + "<tmx version='1.4'><header srclang='*all*'/><body>"
            + units.replaceAll("\\[([-\\w]+):(.*?)]", "<tuv xml:lang='$1'><seg>$2</seg></tuv>")
            + "</body></tmx>");
  }

  @Test
  void tmxSupportsRegionsExtraLanguagesInlineCodesAndMissingSides() throws IOException {
    Path file =
        writeTmx(
            "<!DOCTYPE tmx SYSTEM 'absent.dtd'>",
            "<tu>[fr:Oui][de:Nein]</tu><tu>[fr:Un][EN-US:A <bpt i='1'>&lt;b></bpt>big<ept i='1'>&lt;/b></ept> one][de:Ein<ph>&lt;br/></ph>sehr <hi>großes</hi>]</tu><tu>[en-us:Alone]</tu>");
    assertThat(read(file, "en", "de"))
        .isEqualTo(
            new ParallelText(
                List.of("", "A big one", "Alone"), List.of("", "Ein sehr großes", "")));
    assertThatThrownBy(() -> read(file, "en", "it"))
        .hasMessageContainingAll("a.tmx", "de, EN-US, fr");
  }

  @Test
  void entitiesAreNeverExpandedAndDepthIsLimited() throws IOException {
    Path secret = Files.writeString(directory.resolve("secret"), "hunter2");
    Path file =
        writeTmx(
            "<!DOCTYPE tmx [<!ENTITY x SYSTEM '" + secret.toUri() + "'>]>",
            "<tu>[en:&x;][de:b]</tu>");
    assertThatThrownBy(() -> read(file, "en", "de"))
        .isInstanceOf(TolkException.class)
        .hasMessageContaining("a.tmx, line 1")
        .hasMessageNotContaining("hunter2");
    writeTmx("", "<tu>[en:" + "<hi>".repeat(500) + "</hi>".repeat(500) + "][de:b]</tu>");
    assertThatThrownBy(() -> read(file, "en", "de"))
        .isInstanceOf(TolkException.class)
        .hasMessageContaining("200");
  }

  private Path writeXliff1(String target, String body) throws IOException {
    return Files.writeString(
        directory.resolve("1.xlf"),
        """
        <xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2"
         xmlns:sdl="http://sdl.com/FileTypes/SdlXliff/1.0"><file original="a" datatype="x-a"
         source-language="en" target-language="%s"><body>%s</body></file></xliff>
        """
            .formatted(target, body));
  }

  private Path writeXliff2(String target, String body) throws IOException {
    return Files.writeString(
        directory.resolve("2.xlf"),
        """
        <xliff version="2.0" xmlns="urn:oasis:names:tc:xliff:document:2.0" srcLang="en"
         trgLang="%s"><file id="f">%s</file></xliff>
        """
            .formatted(target, body));
  }

  /** Returns a file of each XML format with one pair, whose unit has {@code attributes}. */
  private List<Path> writeXmlFormats(String language, String text, String attributes)
      throws IOException {
    String pair = "<source>book</source><target>" + text + "</target>";
    return List.of(
        writeTmx("", "<tu" + attributes + ">[en:book][" + language + ":" + text + "]</tu>"),
        writeXliff1(language, "<trans-unit id='1'" + attributes + ">" + pair + "</trans-unit>"),
        writeXliff2(
            language, "<unit id='1'" + attributes + "><segment>" + pair + "</segment></unit>"),
        Files.writeString(
            directory.resolve("wmt.xml"),
            """
            <dataset><doc%s><src lang="en"><seg id="1">book</seg></src>
            <ref lang="%s"><seg id="1">%s</seg></ref></doc></dataset>
            """
                .formatted(attributes, language, text)));
  }

  static String formatAttributes(int count) {
    return " xmlns:x='urn:x'"
        + String.join("", IntStream.range(0, count).mapToObj(" x:a%d=''"::formatted).toList());
  }

  @Test
  void readsEscapesAndAttributesBeyondTheJdkLimits() throws IOException {
    for (Path file : writeXmlFormats("de", "&lt;b&gt;".repeat(60_000), formatAttributes(990))) {
      assertThat(read(file, "en", "de").target()).containsExactly("<b>".repeat(60_000));
    }
    for (Path file : writeXmlFormats("de", "Buch", formatAttributes(1100))) {
      assertThatThrownBy(() -> read(file, "en", "de")).hasMessageContainingAll("line", "1000");
    }
  }

  @Test
  void readsElementsAtTheMaximumDepth() throws IOException {
    String pair = "<source>book</source><target>Buch</target>";
    String groups =
        String.join("", IntStream.range(0, 195).mapToObj("<group id='g%d'>"::formatted).toList());
    String ends = "</group>".repeat(195);
    for (Path file :
        List.of(
            writeTmx(
                "",
                "<tu>[en:book][de:" + "<hi>".repeat(195) + "Buch" + "</hi>".repeat(195) + "]</tu>"),
            writeXliff1("de", groups + "<trans-unit id='1'>" + pair + "</trans-unit>" + ends),
            writeXliff2(
                "de", groups + "<unit id='1'><segment>" + pair + "</segment></unit>" + ends))) {
      assertThat(read(file, "en", "de").target()).containsExactly("Buch");
    }
  }

  @Test
  void noFormatExpandsADeclaredEntity() throws IOException {
    Path external = Files.writeString(directory.resolve("external.txt"), "Buch");
    for (String definition : List.of("'Buch'", "SYSTEM '" + external.toUri() + "'")) {
      for (Path file : writeXmlFormats("de", "&word;", "")) {
        Files.writeString(
            file, "<!DOCTYPE x [<!ENTITY word " + definition + ">]>" + Files.readString(file));
        assertThatThrownBy(() -> read(file, "en", "de")).hasMessageContainingAll("entity", "word");
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"zh-TW,zh-Hant,zh-Hans,zh", "zh-CN,zh-Hans,zh-HK,zh", "sr-Latn,sr-ME,sr-Cyrl,sr"})
  void noFormatMatchesAnotherScript(String tag, String sameScript, String otherScript, String bare)
      throws IOException {
    List<Path> files = new ArrayList<>(writeXmlFormats(tag, "text", ""));
    files.add(
        Files.writeString(
            directory.resolve("a.po"),
            """
            msgid ""
            msgstr "Language: %s\\n"

            msgid "book"
            msgstr "text"
            """
                .formatted(tag.replace("-Latn", "@latin").replace('-', '_'))));
    for (Path file : files) {
      assertThat(read(file, "en", sameScript).target()).containsExactly("text");
      assertThat(read(file, "en", bare).target()).containsExactly("text");
      assertThat(read(file, bare, "en").source()).containsExactly("text");
      assertThatThrownBy(() -> read(file, "en", otherScript)).hasMessageContaining(otherScript);
    }
  }

  @Test
  void aBareLanguagePrefersItsLikelyScript() throws IOException {
    Path file = writeTmx("", "<tu>[en:book][zh-Hant:書][zh-Hans:书]</tu>");
    assertThat(read(file, "en", "zh").target()).containsExactly("书");
    assertThat(read(file, "zh", "zh-TW")).isEqualTo(new ParallelText(List.of("书"), List.of("書")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          no|``|Buch
          no|state='translated' state-qualifier='exact-match'|Buch
          no|state='needs-adaptation'|Buch
          no|state='final' state-qualifier='mt-suggestion'|Buch
          yes|state-qualifier='leveraged-mt'|Buch
          no|state='new'|``
          no|state='needs-translation'|``
          no|state='needs-l10n'|``
          no|state='needs-review-translation'|``
          no|state='translated' state-qualifier='mt-suggestion'|``
          no|state-qualifier='fuzzy-match'|``
          no|state='translated' state-qualifier='rejected-inaccurate'|``
          """)
  void xliff1SkipsTargetsThatAreNoReferences(String approved, String attributes, String expected)
      throws IOException {
    Path file =
        writeXliff1(
            "de",
            """
            <trans-unit id="1" approved="%s"><source>book</source><target %s>Buch</target></trans-unit>
            """
                .formatted(approved, attributes));
    assertThat(read(file, "en", "de"))
        .isEqualTo(new ParallelText(List.of("book"), List.of(expected)));
  }

  @ParameterizedTest
  @CsvSource({"Translated,Ja. Nein.", "Draft,''", "RejectedTranslation,''"})
  void tradosUnitsNeedAllSegmentsConfirmed(String level, String expected) throws IOException {
    Path file =
        writeXliff1(
            "de",
            """
            <trans-unit id="1"><source>Yes. No.</source>
            <seg-source><mrk mtype="seg" mid="1">Yes.</mrk> <mrk mtype="seg" mid="2">No.</mrk></seg-source>
            <target><mrk mtype="seg" mid="1">Ja.</mrk> <mrk mtype="seg" mid="2">Nein.</mrk></target>
            <sdl:seg-defs><sdl:seg id="1" conf="%s"/><sdl:seg id="2" conf="Translated"/></sdl:seg-defs>
            </trans-unit>
            """
                .formatted(level));
    assertThat(read(file, "en", "de").target()).containsExactly(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ``|Buch
          state='translated'|Buch
          state='reviewed' subState='tolk:mt'|Buch
          state='initial'|``
          state='translated' subState='tolk:mt'|``
          state='translated' subState='x:needs-review-translation'|``
          """)
  void xliff2SkipsTargetsThatAreNoReferences(String attributes, String expected)
      throws IOException {
    Path file =
        writeXliff2(
            "de",
            """
            <unit id="1" translate="no"><segment state="initial"><source>x</source></segment></unit>
            <unit id="2"><segment %s><source>book</source><target>Buch</target></segment></unit>
            """
                .formatted(attributes));
    assertThat(read(file, "en", "de"))
        .isEqualTo(new ParallelText(List.of("book"), List.of(expected)));
  }
}
