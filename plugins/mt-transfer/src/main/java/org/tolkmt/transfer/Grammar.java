package org.tolkmt.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.tolkmt.core.io.LineFormatException;
import org.tolkmt.core.io.LineReader;
import org.tolkmt.core.store.FileFormat;
import org.tolkmt.core.store.SectionFile;
import org.tolkmt.core.store.SectionWriter;

/// A parsed grammar directory. `docs/rules.md` describes its files.
record Grammar(Dictionary dictionary, Map<Part, RuleFile> files) {
  private static final String DICTIONARY_FILE_NAME = "dictionary.tsv";
  private static final FileFormat FORMAT = new FileFormat("grammar", 1);

  enum Part {
    ANALYSIS,
    TRANSFER,
    TO_FRAMES,
    FROM_FRAMES,
    ORDER,
    GENERATION;

    String getFileName() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-') + ".rules";
    }
  }

  static List<String> getFileNames() {
    return Stream.concat(
            Stream.of(DICTIONARY_FILE_NAME), Stream.of(Part.values()).map(Part::getFileName))
        .toList();
  }

  /// Opens the file `name` in `directory`, or in the bundled English-Hindi grammar if `directory`
  /// is the empty string.
  static LineReader openFile(String directory, String name) {
    return directory.isEmpty()
        ? LineReader.open(
            requireNonNull(Grammar.class.getResourceAsStream("en-hi/" + name)), name, UTF_8)
        : LineReader.open(Path.of(directory, name), UTF_8);
  }

  static Grammar read(Function<String, LineReader> opener) {
    Map<Part, RuleFile> files = new EnumMap<>(Part.class);
    for (Part part : Part.values()) {
      try (LineReader lines = opener.apply(part.getFileName())) {
        files.put(part, RuleFile.read(lines));
      }
    }
    try (LineReader lines = opener.apply(DICTIONARY_FILE_NAME)) {
      return new Grammar(new Dictionary(lines), files);
    }
  }

  /// Validates the grammar in `directory`, and stores the text of each of its files as a section of
  /// `file`.
  static void store(String directory, Path file) {
    read(name -> openFile(directory, name));
    try (SectionWriter out = FORMAT.create(file)) {
      for (String name : getFileNames()) {
        try (LineReader lines = openFile(directory, name)) {
          byte[] text = String.join("\n", lines.toList()).getBytes(UTF_8);
          out.putBytes(text, 0, text.length).endSection();
        }
      }
      out.finish();
    }
  }

  static Grammar load(Path file, Arena arena) {
    SectionFile sections = FORMAT.open(file, arena);
    return read(name ->
        LineReader.open(
            new ByteArrayInputStream(sections.getSection(getFileNames().indexOf(name)).toBytes()),
            name,
            UTF_8));
  }

  RuleFile getRules(Part part) {
    return requireNonNull(files.get(part));
  }

  /// Passes each line to `action` in NFC, skipping blank lines and comments. Adds the file name and
  /// line number to any [LineFormatException].
  static void forEachLine(LineReader lines, Consumer<String> action) {
    while (lines.hasNext()) {
      String line = Normalizer.normalize(lines.next(), Normalizer.Form.NFC);
      try {
        if (!line.isBlank() && !line.strip().startsWith("#")) {
          action.accept(line);
        }
      } catch (LineFormatException e) {
        throw e.withLocation(lines.getName(), lines.getLineNumber());
      }
    }
  }
}
