package org.tolkmt.documents;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.text.FileType;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;

/// Merges the new targets of a translated XLIFF 1.2 file into the original. Okapi regenerates every
/// source from its segments, which can lose whitespace, so the rest of its output is discarded.
final class XliffTargetMerger {
  static final String QUALIFIER = "mt-suggestion";

  private XliffTargetMerger() {}

  /** Replaces {@code translated} by the original with its marked targets. */
  static void merge(FileType.Request original, Path translated) throws IOException {
    try {
      Document document = Xml.parseDocument(original.file());
      List<Element> units = toElements(document.getElementsByTagNameNS("*", "trans-unit"));
      List<Element> rewritten =
          toElements(Xml.parseDocument(translated).getElementsByTagNameNS("*", "trans-unit"));
      for (int k = 0; k < units.size(); k++) {
        Element unit = units.get(k);
        findChild(rewritten.get(k), "target")
            .filter(target -> target.getAttribute("state-qualifier").equals(QUALIFIER))
            .ifPresent(target -> replaceTarget(document.importNode(target, true), unit));
      }
      toElements(
              document.getElementsByTagNameNS(
                  document.getDocumentElement().getNamespaceURI(), "file"))
          .stream()
          .filter(file -> !file.hasAttribute("target-language") && !original.target().isEmpty())
          .forEach(file -> file.setAttribute("target-language", original.target()));

      try (Writer out = Files.newBufferedWriter(translated)) {
        // Serialising the root element, not the document, declares UTF-8 regardless of the original
        // encoding.
        TransformerFactory.newDefaultInstance()
            .newTransformer()
            .transform(new DOMSource(document.getDocumentElement()), new StreamResult(out));
      }
    } catch (ParserConfigurationException | SAXException | TransformerException e) {
      throw new TolkException(original.file() + ": " + e.getMessage(), e);
    }
  }

  private static void replaceTarget(Node target, Element unit) {
    findChild(unit, "target").ifPresent(unit::removeChild);
    unit.insertBefore(
        target,
        findChild(unit, "seg-source")
            .or(() -> findChild(unit, "source"))
            .orElseThrow()
            .getNextSibling());
  }

  private static Optional<Element> findChild(Element parent, String name) {
    return toElements(parent.getChildNodes()).stream()
        .filter(child -> name.equals(child.getLocalName()))
        .findFirst();
  }

  private static List<Element> toElements(NodeList nodes) {
    return IntStream.range(0, nodes.getLength())
        .mapToObj(nodes::item)
        .filter(Element.class::isInstance)
        .map(Element.class::cast)
        .toList();
  }
}
