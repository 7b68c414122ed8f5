package org.tolkmt.documents;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import net.sf.okapi.common.Event;
import net.sf.okapi.common.IResource;
import net.sf.okapi.common.LocaleId;
import net.sf.okapi.common.filters.IFilter;
import net.sf.okapi.common.filterwriter.IFilterWriter;
import net.sf.okapi.common.resource.Code;
import net.sf.okapi.common.resource.ITextUnit;
import net.sf.okapi.common.resource.RawDocument;
import net.sf.okapi.common.resource.Segment;
import net.sf.okapi.common.resource.TextContainer;
import net.sf.okapi.common.resource.TextFragment;
import org.tolkmt.api.text.FileType;
import org.tolkmt.api.text.Piece;

/// An Okapi filter with an open input file.
final class FilterSession implements AutoCloseable {
  /// The inline code types whose content is not translated.
  private static final Set<String> PROTECTED_TYPES = Set.of("code", "kbd", "samp", "var");

  /// Isolated codes, such as line breaks, whose removal would join two words.
  private static final Pattern BETWEEN_LETTERS =
      Pattern.compile(
          "(?<=[\\p{L}\\p{M}.,;:!?])(?:" + (char) TextFragment.MARKER_ISOLATED + ".)++(?=\\p{L})");

  private final IFilter filter;
  private final Path file;
  private final LocaleId target;
  private final List<Event> events = new ArrayList<>();
  private final Paragraphs paragraphs = new Paragraphs();

  FilterSession(IFilter filter, FileType.Request request) {
    this.filter = filter;
    file = request.file();
    target = toLocale(request.target(), "qab");
    filter.open(
        new RawDocument(
            file.toUri(), request.encoding().name(), toLocale(request.source(), "qaa"), target));
  }

  /// Parses `tag`, or `defaultTag` if it is empty. Okapi requires two distinct languages, so the
  /// defaults are private-use tags.
  private static LocaleId toLocale(String tag, String defaultTag) {
    return LocaleId.fromString(tag.isEmpty() ? defaultTag : tag);
  }

  /// Reads to the end of the file, and returns all of its events.
  List<Event> readEvents() {
    while (filter.hasNext()) {
      events.add(filter.next());
    }
    return events;
  }

  List<ITextUnit> getTranslatableUnits() {
    return readEvents().stream()
        .filter(Event::isTextUnit)
        .map(Event::getTextUnit)
        .filter(ITextUnit::isTranslatable)
        .toList();
  }

  /// Throws if the file contains bytes that are invalid in its encoding.
  void requireEncoding() throws IOException {
    OkapiInvoker.requireEncoding(
        file, Charset.forName(readEvents().get(0).getStartDocument().getEncoding()));
  }

  /// Returns the target of `unit`, or an empty container if it has none.
  TextContainer getTarget(ITextUnit unit) {
    return unit.hasTarget(target) ? unit.getTarget(target) : new TextContainer();
  }

  /// Returns `text` without its inline codes.
  static String toPlainText(TextContainer text) {
    String coded = text.getUnSegmentedContentCopy().getCodedText();
    return TextFragment.getText(BETWEEN_LETTERS.matcher(coded).replaceAll(" "));
  }

  /// Queues `unit` for translation, replacing any existing target. `onTranslated` runs for each
  /// translated segment.
  void translate(
      ITextUnit unit,
      boolean preformatted,
      BiFunction<String, String, String> escape,
      Runnable onTranslated) {
    for (Segment segment :
        unit.createTarget(target, true, IResource.COPY_SEGMENTED_CONTENT).getSegments()) {
      translate(segment.text, preformatted, escape, onTranslated);
    }
  }

  /// Queues `text` to be replaced by its translation. `escape` receives the source text and a span
  /// of translated text.
  void translate(
      TextFragment text,
      boolean preformatted,
      BiFunction<String, String, String> escape,
      Runnable onTranslated) {
    String source = text.getText();
    paragraphs.add(
        new CodedText(text.getCodedText(), findCodes(text), preformatted),
        words -> escape.apply(source, words),
        coded -> {
          text.setCodedText(coded);
          onTranslated.run();
        });
  }

  private static List<CodedText.Code> findCodes(TextFragment text) {
    String coded = text.getCodedText();
    List<CodedText.Code> codes = new ArrayList<>();
    for (int offset = 0; offset < coded.length(); offset++) {
      if (TextFragment.isMarker(coded.charAt(offset))) {
        Code code = text.getCode(coded.charAt(offset + 1));
        codes.add(new CodedText.Code(offset++, getKind(code), Integer.toString(code.getId())));
      }
    }
    return codes;
  }

  private static CodedText.Kind getKind(Code code) {
    return switch (code.getTagType()) {
      case OPENING ->
          PROTECTED_TYPES.contains(String.valueOf(code.getType()))
              ? CodedText.Kind.OPENING_PROTECTED
              : CodedText.Kind.OPENING;
      case CLOSING -> CodedText.Kind.CLOSING;
      case PLACEHOLDER ->
          code.getData().startsWith("](")
              ? CodedText.Kind.BEFORE_CLOSING
              : CodedText.Kind.STANDALONE;
    };
  }

  /// Translates the queued text, and writes the document to `output` in UTF-8.
  void write(Path output, UnaryOperator<List<List<Piece>>> translator) {
    paragraphs.translate(translator);
    try (IFilterWriter writer = filter.createFilterWriter()) {
      writer.setOptions(target, UTF_8.name());
      writer.setOutput(output.toString());
      events.forEach(writer::handleEvent);
    }
  }

  @Override
  public void close() {
    filter.close();
  }
}
