package org.tolkmt.transfer;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.tolkmt.core.corpus.WhiteSpace;
import org.tolkmt.core.io.LineFormatException;
import org.tolkmt.core.io.LineReader;

/// The bilingual dictionary. Its English lemmas are also the interlingua's concept names.
final class Dictionary {
  private static final List<String> TAGS =
      List.of(
          "ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM", "PART", "PRON",
          "PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X");

  private final Map<String, List<Entry>> entries = new HashMap<>();
  private int maxLemmaLength = 1;

  record Entry(String lemma, String tag, String translation, Map<String, String> features) {}

  /// Reads tab-separated lines of lemma, tag, translation and optional features.
  Dictionary(LineReader lines) {
    Grammar.forEachLine(
        lines,
        line -> addEntry(parseEntry(Stream.of(line.split("\t", -1)).map(String::strip).toList())));
  }

  private static Entry parseEntry(List<String> fields) {
    if (fields.size() < 3
        || fields.get(0).isEmpty()
        || fields.stream().skip(4).anyMatch(field -> !field.isEmpty())) {
      throw new LineFormatException(
          "expected tab-separated lemma, tag, translation and optional features");
    }
    if (!TAGS.contains(fields.get(1))) {
      throw new LineFormatException(
          LineFormatException.quote(fields.get(1))
              + " is not a tag; expected one of "
              + String.join(", ", TAGS));
    }
    Map<String, String> features = new LinkedHashMap<>();
    for (String feature : WhiteSpace.split(fields.size() > 3 ? fields.get(3) : "")) {
      String[] nameAndValue = feature.split("=", -1);
      if (nameAndValue.length != 2) {
        throw new LineFormatException(
            LineFormatException.quote(feature) + " is not of the form feature=value");
      }
      features.put(nameAndValue[0], ActionParser.decodeLiteral(nameAndValue[1]));
    }
    return new Entry(
        fields.get(0).toLowerCase(Locale.ROOT), fields.get(1), fields.get(2), features);
  }

  private void addEntry(Entry entry) {
    if (find(entry.lemma, entry.tag).filter(other -> other.tag.equals(entry.tag)).isPresent()) {
      throw new LineFormatException(
          LineFormatException.quote(entry.lemma)
              + " has a duplicate entry with the tag "
              + entry.tag);
    }
    entries.computeIfAbsent(entry.lemma, key -> new ArrayList<>()).add(entry);
    maxLemmaLength = Math.max(maxLemmaLength, WhiteSpace.split(entry.lemma).size());
  }

  /// Returns the word count of the longest lemma.
  int getMaxLemmaLength() {
    return maxLemmaLength;
  }

  List<Entry> getEntries(String lemma) {
    return entries.getOrDefault(lemma, List.of());
  }

  /// Returns the entry of `lemma` with `tag`, or else its first entry.
  Optional<Entry> find(String lemma, String tag) {
    return Stream.concat(
            getEntries(lemma).stream().filter(entry -> entry.tag.equals(tag)),
            getEntries(lemma).stream())
        .findFirst();
  }
}
