package org.tolkmt.documents;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import javax.xml.namespace.QName;
import net.sf.okapi.lib.xliff2.Const;
import net.sf.okapi.lib.xliff2.core.Fragment;
import net.sf.okapi.lib.xliff2.core.MTag;
import net.sf.okapi.lib.xliff2.core.Part;
import net.sf.okapi.lib.xliff2.core.Segment;
import net.sf.okapi.lib.xliff2.core.Tag;
import net.sf.okapi.lib.xliff2.core.TargetState;
import net.sf.okapi.lib.xliff2.core.Unit;
import net.sf.okapi.lib.xliff2.reader.Event;
import net.sf.okapi.lib.xliff2.reader.EventType;
import net.sf.okapi.lib.xliff2.reader.XLIFFReader;
import net.sf.okapi.lib.xliff2.writer.XLIFFWriter;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.XmlStreamReader;
import org.tolkmt.api.text.FileType;
import org.tolkmt.api.text.Piece;

/// Reads and translates XLIFF 2 with Okapi's XLIFF library. Okapi's filter would drop modules such
/// as matches and glossaries.
final class Xliff2 {
  private static final QName SEGMENT = new QName(Const.NS_XLIFF_CORE20, Const.ELEM_SEGMENT);

  private Xliff2() {}

  private static List<Event> readEvents(Path file) throws IOException {
    try (XLIFFReader reader = new XLIFFReader(XLIFFReader.VALIDATION_MINIMAL);
        XmlStreamReader text = XmlStreamReader.builder().setPath(file).get()) {
      // The specification's glossary example uses this reference syntax, which the library rejects.
      reader.open(IOUtils.toString(text).replace(" ref=\"t=#", " ref=\"#t="));
      List<Event> events = new ArrayList<>();
      while (reader.hasNext()) {
        events.add(reader.next());
      }
      return events;
    }
  }

  private static List<Unit> getUnits(List<Event> events) {
    return events.stream().filter(Event::isUnit).map(Event::getUnit).toList();
  }

  private static List<Segment> getTranslatableSegments(List<Event> events) {
    List<Segment> segments = new ArrayList<>();
    getUnits(events).stream()
        .filter(Unit::getTranslate)
        .forEach(unit -> unit.getSegments().forEach(segments::add));
    return segments;
  }

  /// Returns the target text of `segment`, or an empty string if the target is missing or is the
  /// initial copy of the source that many tools create.
  private static String getTranslation(Segment segment) {
    String text = segment.hasTarget() ? segment.getTarget().getPlainText() : "";
    return segment.getState() == TargetState.INITIAL
            && text.equals(segment.getSource().getPlainText())
        ? ""
        : text;
  }

  /// Emits one pair per translatable segment. A target that is not a reference translation is
  /// emitted as an empty string.
  static void read(FileType.Request request, BiConsumer<String, String> pairs) throws IOException {
    Iterator<String> states = readStates(request.file()).iterator();
    for (Unit unit : getUnits(readEvents(request.file()))) {
      for (Segment segment : unit.getSegments()) {
        String state = states.next();
        String qualifier = Objects.toString(segment.getSubState(), "").replaceFirst(".*:", "");
        boolean reference =
            !state.equals("initial") && XliffStates.isReference(state, qualifier, false);
        if (unit.getTranslate()) {
          pairs.accept(
              segment.getSource().getPlainText(), reference ? getTranslation(segment) : "");
        }
      }
    }
  }

  /**
   * Returns each segment's {@code state} attribute. The library reports a missing one as {@code
   * initial}, its default, but many tools write finished translations without a state.
   */
  private static List<String> readStates(Path file) throws IOException {
    List<String> states = new ArrayList<>();
    Xml.scan(
        file,
        "xliff",
        element -> {
          if (element.getName().equals(SEGMENT)) {
            states.add(Objects.toString(element.getAttributeValue("", "state"), ""));
          }
        });
    return states;
  }

  static void translate(
      FileType.Request request, Path output, UnaryOperator<List<List<Piece>>> translator)
      throws IOException {
    List<Event> events = readEvents(request.file());
    Paragraphs paragraphs = new Paragraphs();
    for (Segment segment : getTranslatableSegments(events)) {
      if (getTranslation(segment).isBlank() && !segment.getSource().getPlainText().isBlank()) {
        if (segment.hasTarget()) {
          segment.getTarget().clear();
          segment.setTarget(new Fragment(segment.getSource(), segment.getStore(), true));
        }
        Fragment target = segment.getTarget(Part.GetTarget.CLONE_SOURCE);
        paragraphs.add(
            new CodedText(target.getCodedText(), findCodes(target), segment.getPreserveWS()),
            words -> words,
            coded -> {
              target.setCodedText(coded);
              segment.setState(TargetState.TRANSLATED);
              segment.setSubState(XliffStates.MT_SUB_STATE);
            });
      }
    }
    paragraphs.translate(translator);
    try (XLIFFWriter writer = new XLIFFWriter()) {
      writer.setUseIndentation(true);
      writer.create(output.toFile(), request.source(), request.target());
      for (Event event : events) {
        if (event.getType() == EventType.START_XLIFF) {
          event.getStartXliffData().setTargetLanguage(request.target());
        }
        writer.writeEvent(event);
      }
    }
  }

  private static List<CodedText.Code> findCodes(Fragment text) {
    String coded = text.getCodedText();
    List<CodedText.Code> codes = new ArrayList<>();
    for (int offset = 0; offset < coded.length(); offset++) {
      if (Fragment.isChar1(coded.charAt(offset))) {
        Tag tag = text.getTag(coded, offset);
        codes.add(new CodedText.Code(offset++, getKind(tag), tag.getId()));
      }
    }
    return codes;
  }

  private static CodedText.Kind getKind(Tag tag) {
    return switch (tag.getTagType()) {
      case OPENING ->
          tag instanceof MTag mark && Boolean.FALSE.equals(mark.getTranslate())
              ? CodedText.Kind.OPENING_PROTECTED
              : CodedText.Kind.OPENING;
      case CLOSING -> CodedText.Kind.CLOSING;
      case STANDALONE -> CodedText.Kind.STANDALONE;
    };
  }
}
