package org.tolkmt.documents;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import net.sf.okapi.common.exceptions.OkapiUnexpectedRevisionException;
import net.sf.okapi.filters.html.HtmlFilter;
import net.sf.okapi.filters.markdown.MarkdownFilter;
import net.sf.okapi.filters.markdown.Parameters;
import net.sf.okapi.filters.openxml.ConditionalParameters;
import net.sf.okapi.filters.openxml.OpenXMLFilter;
import org.apache.commons.io.IOUtils;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.text.FileType;
import org.tolkmt.api.text.Piece;
import org.tolkmt.core.io.LineReader;
import org.tolkmt.core.io.TemporaryDirectory;

/// Translates HTML, Markdown and DOCX documents by replacing their text.
final class MonolingualDocument {
  private static final Pattern MARKDOWN_METACHARACTER = Pattern.compile("[\\\\`*_\\[\\]|~#<]");

  private MonolingualDocument() {}

  static void translateHtml(
      FileType.Request request, Path output, UnaryOperator<List<List<Piece>>> translator)
      throws IOException {
    try (FilterSession page = new FilterSession(new HtmlFilter(), request)) {
      page.requireEncoding();
      // Form values are submitted to a server, so they are not translated.
      page.getTranslatableUnits().stream()
          .filter(unit -> !"value".equals(unit.getType()))
          .forEach(unit ->
              page.translate(unit, unit.preserveWhitespaces(), (source, words) -> words, () -> {}));
      page.write(output, translator);
    }
  }

  static void translateMarkdown(
      FileType.Request request, Path output, UnaryOperator<List<List<Piece>>> translator)
      throws IOException {
    MarkdownFilter filter = new MarkdownFilter();
    Parameters parameters = filter.getParameters();
    parameters.setTranslateFencedCodeBlocks(false);
    parameters.setTranslateIndentedCodeBlocks(false);
    parameters.setTranslateInlineCodeBlocks(false);
    parameters.setUseCodeFinder(true);
    parameters.getCodeFinder().reset();
    parameters.getCodeFinder().addRule("\\\\[\\p{Punct}\n]|" + MarkdownMask.PLACEHOLDER);

    String text = String.join("\n", LineReader.readAll(request.file(), request.encoding())) + "\n";
    MarkdownMask mask = new MarkdownMask();
    try (TemporaryDirectory temporary = TemporaryDirectory.create()) {
      Path masked = Files.writeString(temporary.getPath().resolve("page.md"), mask.mask(text));
      try (FilterSession page =
          new FilterSession(
              filter, new FileType.Request(masked, request.source(), request.target(), UTF_8))) {
        page.getTranslatableUnits().stream()
            .filter(unit -> !"link-title".equals(unit.getType()))
            .forEach(unit ->
                page.translate(
                    unit, false, MonolingualDocument::escapeNewMetacharacters, () -> {}));
        page.write(output, translator);
      }
    }
    Files.writeString(output, mask.unmask(Files.readString(output)));
  }

  /// Escapes the Markdown metacharacters in `words` that do not occur in `source`. The others were
  /// literal text in the source, and may be part of a URL.
  private static String escapeNewMetacharacters(String source, String words) {
    return MARKDOWN_METACHARACTER
        .matcher(words)
        .replaceAll(match ->
            Matcher.quoteReplacement((source.contains(match.group()) ? "" : "\\") + match.group()));
  }

  static void translateDocx(
      FileType.Request request, Path output, UnaryOperator<List<List<Piece>>> translator)
      throws IOException {
    checkArchiveSize(request.file());
    OpenXMLFilter filter = new OpenXMLFilter();
    ConditionalParameters parameters = filter.getParameters();
    // Document properties contain the authors' names.
    parameters.setTranslateDocProperties(false);
    // Make the filter reject tracked changes instead of silently accepting them.
    parameters.setAutomaticallyAcceptRevisions(false);
    parameters.setAllowWordStyleOptimisation(false);
    parameters.setTranslateWordGraphicName(false);
    try (FilterSession document = new FilterSession(filter, request)) {
      document
          .getTranslatableUnits()
          .forEach(unit -> document.translate(unit, false, (source, words) -> words, () -> {}));
      document.write(output, translator);
    } catch (OkapiUnexpectedRevisionException e) {
      throw new TolkException(
          request.file() + ": it has tracked changes; accept or reject these revisions first", e);
    }
  }

  /// Checks the uncompressed size by reading every entry, because the declared sizes may be false.
  private static void checkArchiveSize(Path file) throws IOException {
    try (ZipFile zip = new ZipFile(file.toFile())) {
      long bytes = 0;
      for (ZipEntry entry : Collections.list(zip.entries())) {
        try (InputStream in = zip.getInputStream(entry)) {
          bytes += IOUtils.skip(in, OkapiInvoker.MAX_BYTES + 1);
        }
        OkapiInvoker.checkSize(file, bytes);
      }
    } catch (ZipException e) {
      throw new TolkException(
          file + ": not a DOCX file, or a corrupt or encrypted one; save it again from Word", e);
    }
  }
}
