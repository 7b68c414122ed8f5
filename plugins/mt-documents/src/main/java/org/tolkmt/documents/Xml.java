package org.tolkmt.documents;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.stax.WstxInputFactory;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.codehaus.stax2.XMLInputFactory2;
import org.tolkmt.api.TolkException;
import org.tolkmt.core.io.LineFormatException;
import org.w3c.dom.Document;
import org.xml.sax.SAXException;

/**
 * Reads XML. A DOCTYPE is ignored, so no entity that it declares is fetched or expanded. Limits are
 * set on each parser, never for the JVM.
 */
final class Xml {
  private static final int MAX_DEPTH = 200;

  /**
   * The JDK's limits that a document without a DTD can exceed. Those on entity sizes count each
   * predefined entity, such as <code>&amp;lt;</code>.
   */
  private static final List<String> JDK_LIMITS =
      List.of(
          "jdk.xml.maxElementDepth",
          "jdk.xml.elementAttributeLimit",
          "jdk.xml.maxXMLNameLimit",
          "jdk.xml.maxGeneralEntitySizeLimit",
          "jdk.xml.totalEntitySizeLimit");

  private Xml() {}

  /// Called at each start tag. It may advance the reader to the matching end tag.
  @FunctionalInterface
  interface Visitor {
    void visit(XMLStreamReader element) throws XMLStreamException;
  }

  /**
   * Checks that the file is well formed and has this root, and visits its elements. It uses
   * Woodstox, as Okapi's filters do, so both have the same limits on attributes.
   */
  static void scan(Path file, String root, Visitor visitor) throws IOException {
    XMLInputFactory factory = new WstxInputFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
    factory.setProperty(WstxInputProperties.P_MAX_ELEMENT_DEPTH, MAX_DEPTH);
    int lineNumber = 1;
    try (InputStream in = Files.newInputStream(file)) {
      XMLStreamReader reader = factory.createXMLStreamReader(in);
      for (boolean first = true; reader.hasNext(); ) {
        if (reader.next() == XMLStreamConstants.START_ELEMENT) {
          lineNumber = reader.getLocation().getLineNumber();
          if (first && !reader.getLocalName().equals(root)) {
            throw new TolkException(
                file
                    + ": its root is <"
                    + reader.getLocalName()
                    + ">, where <"
                    + root
                    + "> is expected");
          }
          first = false;
          visitor.visit(reader);
        }
      }
    } catch (XMLStreamException e) {
      // The message's second line repeats the location.
      String reason = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
      throw new LineFormatException(reason)
          .withLocation(
              file, e.getLocation() == null ? lineNumber : e.getLocation().getLineNumber());
    }
  }

  /** Builds the DOM of a file that {@link #scan} has checked, or that Okapi wrote from one. */
  static Document parseDocument(Path file)
      throws ParserConfigurationException, SAXException, IOException {
    DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultNSInstance();
    factory.setAttribute("jdk.xml.dtd.support", "ignore");
    JDK_LIMITS.forEach(limit -> factory.setAttribute(limit, 0));
    return factory.newDocumentBuilder().parse(file.toFile());
  }

  /// Returns the value of the first of `names` that `element` has, in any namespace, or an empty
  /// string.
  static String getAttribute(XMLStreamReader element, String... names) {
    return Stream.of(names)
        .map(name -> element.getAttributeValue(null, name))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse("");
  }
}
