package org.tolkmt.documents;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.function.UnaryOperator;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.text.FileType;
import org.tolkmt.api.text.Piece;
import org.tolkmt.core.io.Languages;

/// An XLIFF 1.2 or XLIFF 2 file.
///
/// @param declared the request, with the language tags that the file declares
/// @param isVersion2 whether the file is XLIFF 2
/// @param reversed whether the file's language direction is the reverse of the requested one
record XliffFile(FileType.Request declared, boolean isVersion2, boolean reversed) {
  /** Opens training data, where a bare language such as {@code zh} accepts any one script. */
  static XliffFile openCorpus(FileType.Request request) throws IOException {
    return open(
        request, (tag, requested) -> !Languages.findMatches(requested, Set.of(tag)).isEmpty());
  }

  /** Opens a document to translate, whose scripts must be the model's. */
  static XliffFile openDocument(FileType.Request request) throws IOException {
    return open(request, Languages::isSameLanguage);
  }

  private static XliffFile open(FileType.Request request, BiPredicate<String, String> matcher)
      throws IOException {
    Set<String> sources = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    Set<String> targets = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    Set<String> versions = new HashSet<>();
    Xml.scan(
        request.file(),
        "xliff",
        element -> {
          if (element.getLocalName().equals("xliff")) {
            versions.add(Xml.getAttribute(element, "version").replaceFirst("\\..*", ""));
          }
          if (Set.of("xliff", "file").contains(element.getLocalName())) {
            sources.add(Xml.getAttribute(element, "srcLang", "source-language"));
            targets.add(Xml.getAttribute(element, "trgLang", "target-language"));
          }
        });
    sources.remove("");
    targets.remove("");
    boolean reversed =
        !matchesAll(request.source(), sources, matcher)
            || !matchesAll(request.target(), targets, matcher);
    if (reversed
        && !(matchesAll(request.source(), targets, matcher)
            && matchesAll(request.target(), sources, matcher)
            && !targets.isEmpty())) {
      throw createLanguageMismatch(
          request.file(), String.join(", ", sources), String.join(", ", targets), request);
    }
    return new XliffFile(
        new FileType.Request(
            request.file(),
            sources.stream().findFirst().orElse(request.source()),
            targets.stream().findFirst().orElse(request.target()),
            request.encoding()),
        versions.contains("2"),
        reversed);
  }

  /** Whether all {@code tags} match {@code requested}, and are of one script. */
  private static boolean matchesAll(
      String requested, Set<String> tags, BiPredicate<String, String> matcher) {
    return requested.isEmpty()
        || tags.stream()
            .allMatch(tag ->
                matcher.test(tag, requested)
                    && Languages.isSameLanguage(tag, tags.iterator().next()));
  }

  private static TolkException createLanguageMismatch(
      Path file, String source, String target, FileType.Request request) {
    return new TolkException(
        file
            + ": it is from "
            + source
            + " into "
            + (target.isEmpty() ? "any language" : target)
            + ", not from "
            + request.source()
            + " into "
            + request.target());
  }

  void read(BiConsumer<String, String> pairs) throws IOException {
    BiConsumer<String, String> directed =
        reversed ? (source, target) -> pairs.accept(target, source) : pairs;
    if (isVersion2) {
      Xliff2.read(declared, directed);
    } else {
      Xliff1.read(declared, directed);
    }
  }

  void translate(Path output, UnaryOperator<List<List<Piece>>> translator) throws IOException {
    if (reversed) {
      throw new TolkException(
          declared.file()
              + ": it is from "
              + declared.source()
              + " into "
              + declared.target()
              + ", and the model translates the other way");
    }
    if (isVersion2) {
      Xliff2.translate(declared, output, translator);
    } else {
      Xliff1.translate(declared, output, translator);
    }
  }
}
