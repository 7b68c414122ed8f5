package org.tolkmt.core.io;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.text.FileType;
import org.tolkmt.core.io.CsvReader.Row;

/// Finds a source and a target column in a CSV or TSV file.
public final class ColumnPairReader {
  /// The number of leading rows that are searched for a header.
  private static final int MAX_HEADER_ROWS = 10;

  private static final Pattern SOURCE =
      Pattern.compile("(?i)(source|src|original|term)([ _-]?(text|term|sentence|segment))?");
  private static final Pattern TARGET =
      Pattern.compile(
          "(?i)(target|tgt|trg|translation|reference)([ _-]?(text|term|sentence|segment))?");
  private static final Pattern LANGUAGE = Pattern.compile("(?i)[a-z]{2}([-_][a-z]{2,4}){0,2}");

  private final FileType.Request request;
  private final boolean isTsv;
  private final List<Row> rows;

  private ColumnPairReader(FileType.Request request, boolean isTsv) {
    this.request = request;
    this.isTsv = isTsv;
    rows =
        isTsv
            ? CsvReader.readTsv(request.file(), request.encoding())
            : CsvReader.readCsv(request.file(), request.encoding());
  }

  /// Reads the file of `request` as TSV if `isTsv`, and otherwise as CSV.
  public static ColumnPairReader of(FileType.Request request, boolean isTsv) {
    return new ColumnPairReader(request, isTsv);
  }

  /// Passes each row's source and target cell to `sink`. A header that names the languages or the
  /// roles selects the columns. Without a header, they are the first two columns that contain
  /// letters.
  ///
  /// @param isCorpus false for a glossary, in which leading single-cell rows are data instead of a
  ///   title, and the scripts must match those of the model's languages
  public void forEach(boolean isCorpus, BiConsumer<String, String> sink) {
    for (int headerIndex = 0; headerIndex < Math.min(MAX_HEADER_ROWS, rows.size()); headerIndex++) {
      Column source = findColumn(rows.get(headerIndex), request.source(), SOURCE, isCorpus);
      Column target = findColumn(rows.get(headerIndex), request.target(), TARGET, isCorpus);
      long cells = countNonEmptyCells(rows.get(headerIndex));
      // A row such as "English, Deutsch" is a header only if every earlier row has fewer cells.
      boolean belowTitle =
          rows.subList(0, headerIndex).stream().allMatch(row -> countNonEmptyCells(row) < cells);
      if (source.index >= 0 && target.index >= 0 && source.index != target.index && belowTitle) {
        requireUniqueMatch(source, rows.get(headerIndex));
        requireUniqueMatch(target, rows.get(headerIndex));
        emitPairs(
            rows.subList(headerIndex + 1, rows.size()),
            source.index,
            target.index,
            rows.get(headerIndex).cells().size(),
            sink);
        return;
      }
    }
    List<Row> data = rows.stream().dropWhile(row -> isCorpus && row.cells().size() < 2).toList();
    if (isCorpus ? data.isEmpty() : isTsv && looksLikeCsv()) {
      throw new TolkException(
          request.file()
              + ": no row has two columns; a .tsv file needs tabs between them, and a .csv file commas or semicolons");
    }
    data.stream().findFirst().ifPresent(this::requireNoOtherHeader);
    // Unquoted commas in sentences would otherwise be counted as extra columns.
    int width =
        !isTsv && data.stream().anyMatch(row -> row.cells().size() == 2)
            ? 2
            : findMostFrequentWidth(data);
    int[] columns =
        IntStream.range(0, width + 2)
            .filter(column ->
                column >= width
                    || data.stream()
                        .skip(data.size() > 1 ? 1 : 0)
                        .anyMatch(
                            row -> row.getCell(column).codePoints().anyMatch(Character::isLetter)))
            .toArray();
    emitPairs(
        data, width <= 2 ? 0 : columns[0], width <= 2 ? 1 : columns[1], Math.max(2, width), sink);
  }

  /// Returns whether all rows have one cell and most contain a comma or semicolon, which is
  /// unlikely in a list of single terms.
  private boolean looksLikeCsv() {
    return rows.stream().allMatch(row -> row.cells().size() == 1)
        && rows.stream()
                    .filter(row -> row.getCell(0).contains(",") || row.getCell(0).contains(";"))
                    .count()
                * 2
            > rows.size();
  }

  private static long countNonEmptyCells(Row row) {
    return row.cells().stream().filter(cell -> !cell.isEmpty()).count();
  }

  /// A candidate for one side's column.
  ///
  /// @param index −1 if no heading names the language or the role
  /// @param matchCount 0 if the heading has another script, and above 1 if several regions match
  private record Column(String language, int index, int matchCount) {}

  private Column findColumn(Row header, String language, Pattern role, boolean isCorpus) {
    List<String> languages = List.of(request.source(), request.target());
    Map<String, Integer> indexByTag = new LinkedHashMap<>();
    int roleIndex = -1;
    for (int index = 0; index < header.cells().size(); index++) {
      String heading = header.getCell(index);
      String tag = LanguageHeading.parse(heading, language, languages).orElse("");
      if (!tag.isEmpty() && (!indexByTag.containsKey(tag) || heading.equalsIgnoreCase(language))) {
        indexByTag.put(tag, index);
      }
      if (roleIndex < 0 && role.matcher(heading).matches()) {
        roleIndex = index;
      }
    }
    List<String> matches =
        Languages.findMatches(language, indexByTag.keySet()).stream()
            .filter(tag -> isCorpus || Languages.isSameLanguage(tag, language))
            .toList();
    if (!matches.isEmpty()) {
      int matchCount = (int) matches.stream().map(LanguageTag::parse).distinct().count();
      return new Column(language, indexByTag.getOrDefault(matches.getFirst(), -1), matchCount);
    }
    return roleIndex >= 0
        ? new Column(language, roleIndex, 1)
        : new Column(language, indexByTag.values().stream().findFirst().orElse(-1), 0);
  }

  private void requireUniqueMatch(Column column, Row header) {
    if (column.matchCount != 1) {
      throw new LineFormatException(
              (column.matchCount == 0 ? "no column has the script of '" : "several columns match '")
                  + column.language
                  + "'; the header is "
                  + String.join(", ", header.cells()))
          .withLocation(request.file(), header.line());
    }
  }

  /// Rejects a header with other languages, for which using the first two columns would silently
  /// yield wrong pairs.
  private void requireNoOtherHeader(Row first) {
    List<String> languages = first.cells().stream().filter(ColumnPairReader::isLanguage).toList();
    if (languages.size() > 1 && !languages.stream().allMatch(languages.get(0)::equalsIgnoreCase)) {
      String remedy =
          request.target().isEmpty()
              ? "name two with --src and --tgt"
              : "not " + request.source() + " and " + request.target();
      throw new LineFormatException(
              "the header has the languages " + String.join(", ", languages) + "; " + remedy)
          .withLocation(request.file(), first.line());
    }
  }

  private static boolean isLanguage(String cell) {
    return Stream.of(Locale.getISOLanguages())
        .anyMatch(code ->
            (LANGUAGE.matcher(cell).matches()
                    && LanguageTag.parse(cell).hasSameLanguage(LanguageTag.parse(code)))
                || cell.equals(Locale.forLanguageTag(code).getDisplayLanguage(Locale.ENGLISH)));
  }

  private static int findMostFrequentWidth(List<Row> data) {
    Map<Integer, Long> widths =
        data.stream()
            .collect(
                Collectors.groupingBy(
                    row -> row.cells().size(), TreeMap::new, Collectors.counting()));
    return widths.entrySet().stream()
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .orElse(0);
  }

  private void emitPairs(
      List<Row> data, int source, int target, int width, BiConsumer<String, String> sink) {
    for (Row row : data) {
      if (row.cells().size() > width) {
        throw new LineFormatException(
                row.cells().size()
                    + " columns in a table of "
                    + width
                    + "; put a cell that holds the separator in quotes, or name all columns in a header")
            .withLocation(request.file(), row.line());
      }
      sink.accept(row.getCell(source), row.getCell(target));
    }
  }
}
