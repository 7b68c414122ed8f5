package org.tolkmt.documents;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import net.sf.okapi.common.Event;
import net.sf.okapi.common.exceptions.OkapiBadFilterInputException;
import net.sf.okapi.filters.tmx.TmxFilter;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.text.FileType;
import org.tolkmt.core.io.Languages;

/// Reads one language pair from a TMX translation memory.
final class TmxFile {
  private TmxFile() {}

  static void read(FileType.Request request, BiConsumer<String, String> pairs) throws IOException {
    TmxFilter filter = new TmxFilter();
    try (FilterSession memory = new FilterSession(filter, withDeclaredLanguages(request))) {
      while (filter.hasNext()) {
        try {
          Event event = filter.next();
          if (event.isTextUnit() && !event.getTextUnit().isReferent()) {
            pairs.accept(
                FilterSession.toPlainText(event.getTextUnit().getSource()),
                FilterSession.toPlainText(memory.getTarget(event.getTextUnit())));
          }
        } catch (OkapiBadFilterInputException e) {
          // The filter has consumed a unit without the source language, and can continue.
          if (!String.valueOf(e.getMessage()).contains("no <tuv> in the <tu>")) {
            throw e;
          }
          pairs.accept("", "");
        }
      }
    }
  }

  /// Returns `request` with the language tags exactly as the file declares them, which the filter
  /// requires.
  private static FileType.Request withDeclaredLanguages(FileType.Request request)
      throws IOException {
    Path file = request.file();
    Set<String> tags = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    List<String> sources = new ArrayList<>();
    Xml.scan(
        file,
        "tmx",
        element -> {
          if (element.getLocalName().equals("tuv")) {
            tags.add(Xml.getAttribute(element, "lang"));
          } else if (element.getLocalName().equals("header")) {
            sources.add(Xml.getAttribute(element, "srclang"));
          }
        });
    String source =
        Languages.selectTag(
            request.source().isEmpty() ? String.join("", sources) : request.source(), tags, file);
    if (request.target().isEmpty() && tags.size() != 2) {
      throw new TolkException(
          file
              + ": its languages are "
              + String.join(", ", tags)
              + "; name two with --src and --tgt");
    }
    String other = tags.stream().filter(tag -> !tag.equals(source)).findFirst().orElse("");
    return new FileType.Request(
        file,
        source,
        request.target().isEmpty() ? other : Languages.selectTag(request.target(), tags, file),
        request.encoding());
  }
}
