package org.tolkmt.pipeline;

import java.util.Collections;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.text.FileType;
import org.tolkmt.core.io.ColumnPairReader;

/// An immutable map from source terms to their required translations. A term matches whole tokens.
/// A lowercase term matches case-insensitively; any other term matches case-sensitively.
public final class Glossary {
  /// The glossary without terms.
  public static final Glossary EMPTY = new Glossary(Map.of());

  private final Map<String, String> terms;

  /// Copies `terms`. A term whose translation is empty is copied to the output unchanged.
  public Glossary(Map<String, String> terms) {
    this.terms = new TreeMap<>(terms);
  }

  /// Reads rows of a term and its translation. The format is TSV if the file name contains `.tsv`,
  /// and CSV otherwise.
  public static Glossary read(FileType.Request request) {
    Map<String, String> terms = new HashMap<>();
    ColumnPairReader.of(
            request, request.file().toString().toLowerCase(Locale.ROOT).contains(".tsv"))
        .forEach(
            false,
            (term, translation) -> {
              String other = terms.put(term, translation);
              if (term.isEmpty() || (other != null && !other.equals(translation))) {
                throw new TolkException(
                    request.file()
                        + ": "
                        + (term.isEmpty()
                            ? "the term for the translation '" + translation + "' is empty"
                            : "the term '"
                                + term
                                + "' has two translations, '"
                                + other
                                + "' and '"
                                + translation
                                + "'; remove one"));
              }
            });
    return new Glossary(terms);
  }

  /// Returns the translation of each term, sorted by term.
  public Map<String, String> getTerms() {
    return Collections.unmodifiableMap(terms);
  }
}
