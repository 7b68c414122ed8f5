package org.tolkmt.documents;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.sf.okapi.common.resource.ITextUnit;
import net.sf.okapi.common.resource.Property;
import net.sf.okapi.common.resource.Segment;
import net.sf.okapi.common.resource.TextContainer;
import net.sf.okapi.common.skeleton.GenericSkeleton;
import net.sf.okapi.common.skeleton.GenericSkeletonPart;
import net.sf.okapi.filters.xliff.SdlXliffSkeletonWriter;
import net.sf.okapi.filters.xliff.XLIFFFilter;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.text.FileType;
import org.tolkmt.api.text.Piece;

/// Reads and translates XLIFF 1.2 with Okapi's filter.
final class Xliff1 {
  private static final Pattern TARGET = Pattern.compile("<((?:\\w+:)?target)\\b([^<>]*)");
  private static final String STATE_ATTRIBUTES =
      " state=\"needs-review-translation\" state-qualifier=\"" + XliffTargetMerger.QUALIFIER + "\"";

  private Xliff1() {}

  private static FilterSession open(FileType.Request request, boolean bySegment) {
    XLIFFFilter filter = new XLIFFFilter();
    filter.getParameters().setAllowEmptyTargets(true);
    // Otherwise it drops segments whose white space differs from the source's.
    filter.getParameters().setAlwaysUseSegSource(bySegment);
    filter.getParameters().setUseTranslationTargetState(false);
    // Only with this does the filter report Trados' confirmation levels, which training needs.
    filter.getParameters().setUseSdlXliffWriter(!bySegment);
    return new FilterSession(filter, request);
  }

  /// Emits one pair per translatable unit. A target that is not a reference translation is emitted
  /// as an empty string.
  static void read(FileType.Request request, BiConsumer<String, String> pairs) {
    try (FilterSession file = open(request, false)) {
      file.getTranslatableUnits()
          .forEach(unit ->
              pairs.accept(
                  FilterSession.toPlainText(unit.getSource()),
                  isReference(file.getTarget(unit))
                      ? FilterSession.toPlainText(file.getTarget(unit))
                      : ""));
    }
  }

  private static boolean isReference(TextContainer target) {
    String qualifier = getValue(target.getProperty(Property.STATE_QUALIFIER));
    boolean approved = getValue(target.getProperty(Property.APPROVED)).equals("yes");
    // Trados has a state for each segment, and the filter gives the target only the last one.
    Stream<String> segmentStates =
        target.getSegments().asList().stream()
            .map(segment -> segment.getProperty(SdlXliffSkeletonWriter.PROP_SDL_CONF))
            .filter(Objects::nonNull)
            .map(level -> "x-sdl-" + level.getValue());
    return Stream.concat(Stream.of(getValue(target.getProperty(Property.STATE))), segmentStates)
        .allMatch(state -> XliffStates.isReference(state, qualifier, approved));
  }

  private static String getValue(@Nullable Property property) {
    return property == null ? "" : property.getValue();
  }

  /// Whether the target is an untranslated copy of the source, with which many tools initialise it.
  private static boolean isSourceCopy(ITextUnit unit, FilterSession file) {
    Property state = file.getTarget(unit).getProperty(Property.STATE);
    return state != null
        && Set.of("new", "needs-translation").contains(state.getValue())
        && FilterSession.toPlainText(file.getTarget(unit))
            .equals(FilterSession.toPlainText(unit.getSource()));
  }

  static void translate(
      FileType.Request request, Path output, UnaryOperator<List<List<Piece>>> translator)
      throws IOException {
    try (FilterSession file = open(request, true)) {
      for (ITextUnit unit : file.getTranslatableUnits()) {
        TextContainer target = file.getTarget(unit);
        if (FilterSession.toPlainText(target).isBlank() || isSourceCopy(unit, file)) {
          file.translate(
              unit,
              unit.preserveWhitespaces(),
              (source, words) -> words,
              () -> markForReview(unit));
          continue;
        }
        for (Segment segment : target.getSegments()) {
          Segment source = unit.getSource().getSegments().get(segment.id);
          if (source != null && segment.text.isEmpty()) {
            segment.text = source.text.clone();
            file.translate(
                segment.text,
                unit.preserveWhitespaces(),
                (text, words) -> words,
                () -> markForReview(unit));
          }
        }
      }
      file.write(output, translator);
    }
    XliffTargetMerger.merge(request, output);
  }

  /// Adds [#STATE_ATTRIBUTES] to the target's start tag. The filter stores that tag as text, and
  /// cannot add a qualifier itself.
  private static void markForReview(ITextUnit unit) {
    for (GenericSkeletonPart part : ((GenericSkeleton) unit.getSkeleton()).getParts()) {
      Matcher tag = TARGET.matcher(part.getData());
      if (tag.find()) {
        String otherAttributes = tag.group(2).replaceAll("\\sstate(-qualifier)?=\"[^\"]*\"", "");
        part.getData()
            .replace(
                tag.start(), tag.end(), "<" + tag.group(1) + STATE_ATTRIBUTES + otherAttributes);
        return;
      }
    }
  }
}
