package org.tolkmt.core.io;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.slf4j.LoggerFactory;
import org.tolkmt.api.TolkException;

/// Reads CSV and TSV files, detecting the delimiter and quoting style.
final class CsvReader {
  private static final int SAMPLE_ROW_COUNT = 200;
  private static final Pattern EXCEL_HINT = Pattern.compile("\\A\"?sep=(.)\"?\n");

  /// A non-blank row without its trailing empty cells. `line` is 1-based.
  record Row(long line, List<String> cells) {
    String getCell(int column) {
      return column < cells.size() ? cells.get(column) : "";
    }
  }

  private CsvReader() {}

  /// Uses as the delimiter the comma, semicolon or tab that yields the most rows of equal width.
  static List<Row> readCsv(Path file, Charset encoding) {
    String text = readText(file, encoding);
    Matcher hint = EXCEL_HINT.matcher(text);
    if (hint.find()) {
      return parse("\n" + text.substring(hint.end()), hint.group(1).charAt(0), file);
    }
    List<Character> separators = List.of(',', ';', '\t');
    List<Long> consistentRowCounts =
        separators.stream().map(separator -> countConsistentRows(text, separator)).toList();
    long best = Collections.max(consistentRowCounts);
    if (best > 0 && Collections.frequency(consistentRowCounts, best) > 1) {
      throw new TolkException(
          file
              + ": the delimiter is ambiguous (comma, semicolon or tab); put sep=; or sep=, on the first line");
    }
    return parse(text, separators.get(consistentRowCounts.indexOf(best)), file);
  }

  /// Spreadsheets quote cells, but scripts do not. Quotes are treated as literal text if they are
  /// inconsistent with spreadsheet quoting.
  static List<Row> readTsv(Path file, Charset encoding) {
    String text = readText(file, encoding);
    try {
      List<Row> rows = parse(text, createFormat('\t'), Integer.MAX_VALUE);
      List<String> cells = rows.stream().flatMap(row -> row.cells.stream()).toList();
      if ((text.contains("\"\"") || cells.stream().noneMatch(cell -> cell.contains("\"")))
          && cells.stream().noneMatch(cell -> cell.contains("\t"))) {
        return rows;
      }
    } catch (UncheckedIOException e) {
      LoggerFactory.getLogger(CsvReader.class)
          .debug("The quotes in {} are text: {}", file, e.getMessage());
    }
    return parse(text, createFormat('\t').builder().setQuote(null).get(), Integer.MAX_VALUE);
  }

  /// A lone CR ends a row only if the file has no LF, as in exports from Excel for Mac.
  private static String readText(Path file, Charset encoding) {
    List<String> lines = LineReader.readAll(file, encoding);
    return String.join("\n", lines).replace('\r', lines.size() == 1 ? '\n' : ' ');
  }

  private static long countConsistentRows(String text, char separator) {
    try {
      return parse(text, createFormat(separator), SAMPLE_ROW_COUNT).stream()
          .filter(row -> row.cells.size() > 1)
          .collect(Collectors.groupingBy(row -> row.cells.size(), Collectors.counting()))
          .values()
          .stream()
          .reduce(0L, Math::max);
    } catch (UncheckedIOException e) {
      return 0;
    }
  }

  private static CSVFormat createFormat(char separator) {
    return CSVFormat.DEFAULT
        .builder()
        .setDelimiter(separator)
        .setIgnoreEmptyLines(false)
        .setIgnoreSurroundingSpaces(true)
        .get();
  }

  private static List<Row> parse(String text, char separator, Path file) {
    try {
      return parse(text, createFormat(separator), Integer.MAX_VALUE);
    } catch (UncheckedIOException e) {
      throw new TolkException(
          file + ": unbalanced quotes; " + requireNonNull(e.getCause()).getMessage(), e);
    }
  }

  private static List<Row> parse(String text, CSVFormat format, int limit) {
    List<Row> rows = new ArrayList<>();
    try (CSVParser parser = CSVParser.parse(text, format)) {
      long line = 1;
      for (Iterator<CSVRecord> records = parser.iterator();
          rows.size() < limit && records.hasNext();
          line = parser.getCurrentLineNumber() + 1) {
        List<String> cells = new ArrayList<>(records.next().stream().map(String::strip).toList());
        while (!cells.isEmpty() && cells.get(cells.size() - 1).isEmpty()) {
          cells.remove(cells.size() - 1);
        }
        if (!cells.isEmpty()) {
          rows.add(new Row(line, cells));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return rows;
  }
}
