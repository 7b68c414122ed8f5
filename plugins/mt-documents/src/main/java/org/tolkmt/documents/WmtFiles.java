package org.tolkmt.documents;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.htmlparser.jericho.Element;
import net.htmlparser.jericho.Source;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.text.FileType;
import org.tolkmt.core.io.Languages;
import org.tolkmt.core.io.LineFormatException;
import org.tolkmt.core.io.LineReader;

/// Reads WMT test sets. Okapi has no filter for them, so this class uses its underlying parsers.
final class WmtFiles {
  private static final Pattern SGML_NAME = Pattern.compile("(.*)-(?:src|ref)\\.[-\\w]+(\\.sgml?)");

  private WmtFiles() {}

  /** With no source language, only the named file is read, as the target side. */
  static void readSgml(FileType.Request request, BiConsumer<String, String> pairs) {
    if (request.source().isEmpty()) {
      readSegments(request.file(), request.encoding())
          .values()
          .forEach(text -> pairs.accept("", text));
      return;
    }
    Path sourceFile = findSideFile(request.file(), request.source(), "src", "ref");
    Path targetFile = findSideFile(request.file(), request.target(), "ref", "src");
    Map<List<String>, String> source = readSegments(sourceFile, request.encoding());
    Map<List<String>, String> target = readSegments(targetFile, request.encoding());
    if (!source.keySet().equals(target.keySet())) {
      throw new TolkException(
          sourceFile
              + " and "
              + targetFile
              + " do not have the same documents and segments: "
              + source.size()
              + " and "
              + target.size());
    }
    source.forEach((key, text) -> pairs.accept(text, target.getOrDefault(key, "")));
  }

  private static Path findSideFile(Path file, String language, String role, String otherRole) {
    Matcher name = SGML_NAME.matcher(String.valueOf(file.getFileName()));
    if (!name.matches()) {
      throw new TolkException(
          file
              + ": to find the other side, the files must be named NAME-src.LANG.sgm and NAME-ref.LANG.sgm");
    }
    List<Path> files =
        Stream.of(role, otherRole)
            .map(each ->
                file.resolveSibling(name.group(1) + "-" + each + "." + language + name.group(2)))
            .toList();
    return files.stream().filter(Files::exists).findFirst().orElse(files.get(0));
  }

  /// Returns the segments keyed by document id and segment id; with multiple references, only the
  /// first. The files contain unescaped ampersands and no entities, so the text is not decoded.
  private static Map<List<String>, String> readSegments(Path file, Charset encoding) {
    Source source = new Source(String.join("\n", LineReader.readAll(file, encoding)));
    source.setLogger(null);
    Map<List<String>, String> segments = new LinkedHashMap<>();
    for (Element document : source.getAllElements("doc")) {
      for (Element segment : document.getAllElements("seg")) {
        if (segment.getEndTag() == null) {
          throw new LineFormatException("<seg> has no end tag")
              .withLocation(file, source.getRow(segment.getBegin()));
        }
        segments.putIfAbsent(
            Arrays.asList(document.getAttributeValue("docid"), segment.getAttributeValue("id")),
            segment.getContent().toString());
      }
    }
    return segments;
  }

  /** One {@code src} or {@code ref} of a document: its language, and its segments by id. */
  private record Side(String language, Map<String, String> segments) {}

  /// Reads a WMT XML data set, skipping documents without a reference, such as test suites.
  static void readXml(FileType.Request request, BiConsumer<String, String> pairs)
      throws IOException {
    List<List<Side>> documents = new ArrayList<>();
    Deque<Side> current = new ArrayDeque<>();
    Xml.scan(
        request.file(),
        "dataset",
        element -> {
          switch (element.getLocalName()) {
            case "doc" -> documents.add(new ArrayList<>());
            case "src", "ref" -> {
              current.push(new Side(Xml.getAttribute(element, "lang"), new LinkedHashMap<>()));
              documents.get(documents.size() - 1).add(current.element());
            }
            case "hyp", "supplemental" -> current.push(new Side("", new HashMap<>()));
            case "seg" ->
                current
                    .element()
                    .segments
                    .put(Xml.getAttribute(element, "id"), element.getElementText());
            default -> {}
          }
        });
    for (List<Side> sides : documents) {
      if (sides.size() > 1) {
        Side source = selectSide(sides, request.source(), 0, request.file());
        Side target = selectSide(sides, request.target(), 1, request.file());
        source.segments.forEach(
            (id, text) -> pairs.accept(text, target.segments.getOrDefault(id, "")));
      }
    }
  }

  private static Side selectSide(List<Side> sides, String requested, int defaultIndex, Path file) {
    List<String> languages = sides.stream().map(Side::language).toList();
    return sides.get(
        requested.isEmpty()
            ? defaultIndex
            : languages.indexOf(
                Languages.selectTag(requested, new LinkedHashSet<>(languages), file)));
  }
}
