package org.tolkmt.documents;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import net.sf.okapi.common.Event;
import net.sf.okapi.common.IResource;
import net.sf.okapi.common.resource.ITextUnit;
import net.sf.okapi.common.resource.Property;
import net.sf.okapi.common.resource.TextFragment;
import net.sf.okapi.common.skeleton.GenericSkeleton;
import net.sf.okapi.common.skeleton.GenericSkeletonPart;
import net.sf.okapi.filters.po.POFilter;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.text.FileType;
import org.tolkmt.api.text.Piece;
import org.tolkmt.core.io.Languages;

/// Reads and translates gettext PO catalogues with Okapi's filter.
final class PoFile {
  private static final Pattern LANGUAGE = Pattern.compile("\"Language: *([-\\w.@]+)");
  private static final Pattern FLAGS_OR_MESSAGE =
      Pattern.compile("^(#,|#\\||msgctxt|msgid)", Pattern.MULTILINE);
  private static final Pattern PLURAL =
      Pattern.compile("^msgid_plural((?:\\s*\".*\")+)", Pattern.MULTILINE);

  /// Plural formulas whose first form is the singular, which may omit the number.
  private static final Pattern SINGULAR_FIRST_FORMULA =
      Pattern.compile("\\(?n ?(!= ?1|> ?1|== ?1)\\b.*");

  /// A PO entry. `head` holds its comments, and `forms` has one unit per plural form.
  private record Entry(IResource head, List<ITextUnit> forms) {}

  private PoFile() {}

  private static FilterSession open(FileType.Request request) throws IOException {
    POFilter filter = new POFilter();
    // Tolk recognises more placeholder types than Okapi, and preserves their order where required.
    filter.getParameters().setUseCodeFinder(false);
    filter.getParameters().setAllowEmptyOutputTarget(true);
    FilterSession file = new FilterSession(filter, request);
    file.requireEncoding();
    return file;
  }

  private static String getHeader(FilterSession file) {
    return file.readEvents().stream()
        .filter(Event::isDocumentPart)
        .map(event -> event.getResource().getSkeleton().toString())
        .findFirst()
        .orElse("");
  }

  /// Returns the `Language` header, if the file has one.
  private static Optional<String> findLanguage(FilterSession file) {
    return LANGUAGE.matcher(getHeader(file)).results().map(match -> match.group(1)).findFirst();
  }

  private static void requireLanguage(FilterSession file, Path name, String expected) {
    findLanguage(file)
        .filter(tag -> !expected.isEmpty())
        .ifPresent(tag -> Languages.selectTag(expected, List.of(tag), name));
  }

  private static List<Entry> readEntries(FilterSession file) {
    List<Entry> entries = new ArrayList<>();
    boolean inPlural = false;
    for (Event event : file.readEvents()) {
      if (event.isStartGroup() && "x-gettext-plurals".equals(event.getStartGroup().getType())) {
        entries.add(new Entry(event.getStartGroup(), new ArrayList<>()));
        inPlural = true;
      } else if (event.isTextUnit() && inPlural) {
        entries.get(entries.size() - 1).forms.add(event.getTextUnit());
      } else if (event.isTextUnit()) {
        entries.add(new Entry(event.getTextUnit(), List.of(event.getTextUnit())));
      } else {
        inPlural = false;
      }
    }
    return entries;
  }

  /// Emits one pair per plural form. As in gettext, a fuzzy translation is treated as missing.
  static void read(FileType.Request request, BiConsumer<String, String> pairs) throws IOException {
    try (FilterSession file = open(request)) {
      boolean reversed =
          findLanguage(file)
              .filter(tag ->
                  !Languages.findMatches(request.source(), List.of(tag)).isEmpty()
                      && !Languages.isSameLanguage(tag, request.target()))
              .isPresent();
      requireLanguage(file, request.file(), reversed ? request.source() : request.target());
      for (ITextUnit unit : file.getTranslatableUnits()) {
        Property approved = file.getTarget(unit).getProperty(Property.APPROVED);
        String message = FilterSession.toPlainText(unit.getSource());
        String translation =
            approved != null && approved.getValue().equals("yes")
                ? FilterSession.toPlainText(file.getTarget(unit))
                : "";
        pairs.accept(reversed ? translation : message, reversed ? message : translation);
      }
    }
  }

  static void translate(
      FileType.Request request, Path output, UnaryOperator<List<List<Piece>>> translator)
      throws IOException {
    try (FilterSession file = open(request)) {
      Optional<String> otherLanguage =
          findLanguage(file)
              .filter(tag ->
                  !request.target().isEmpty() && !Languages.isSameLanguage(tag, request.target()));
      if (otherLanguage.isPresent()) {
        throw new TolkException(
            request.file()
                + ": its language is "
                + otherLanguage.get()
                + ", but the model translates into "
                + request.target());
      }
      boolean firstFormIsSingular =
          file.readEvents().stream()
              .filter(Event::isDocumentPart)
              .map(event -> event.getDocumentPart().getProperty(POFilter.PROPERTY_PLURALFORMS))
              .filter(Objects::nonNull)
              .allMatch(forms ->
                  SINGULAR_FIRST_FORMULA
                      .matcher(forms.getValue().replaceFirst(".*plural ?= ?", ""))
                      .matches());
      for (Entry entry : readEntries(file)) {
        if (entry.forms.stream().allMatch(form -> file.getTarget(form).isEmpty())) {
          if (!firstFormIsSingular) {
            findPluralSource(entry)
                .ifPresent(text -> entry.forms.get(0).setSourceContent(new TextFragment(text)));
          }
          entry.forms.forEach(
              form -> file.translate(form, true, (source, words) -> words, () -> {}));
          markFuzzy(entry);
        }
      }
      file.write(output, translator);
    }
  }

  /// Returns the entry's `msgid_plural`. The filter creates no unit for it if the language has only
  /// one plural form.
  private static Optional<String> findPluralSource(Entry entry) {
    return PLURAL
        .matcher(entry.head.getSkeleton().toString())
        .results()
        .findFirst()
        .map(match ->
            match
                .group(1)
                .strip()
                .lines()
                .map(String::strip)
                .map(line -> line.substring(1, line.length() - 1))
                .collect(Collectors.joining())
                .translateEscapes());
  }

  /// Inserts the `fuzzy` flag into the entry's comment text, because the filter cannot add flags.
  private static void markFuzzy(Entry entry) {
    GenericSkeleton skeleton = (GenericSkeleton) entry.head.getSkeleton();
    if (skeleton.toString().contains("%" + Property.APPROVED + "]")) {
      return;
    }
    for (GenericSkeletonPart part : skeleton.getParts()) {
      Matcher line = FLAGS_OR_MESSAGE.matcher(part.getData());
      if (line.find()) {
        String lineEnd = part.toString().contains("\r\n") ? "\r\n" : "\n";
        part.getData()
            .replace(
                line.start(),
                line.end(),
                line.group().equals("#,") ? "#, fuzzy," : "#, fuzzy" + lineEnd + line.group());
        return;
      }
    }
  }
}
