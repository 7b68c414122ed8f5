package org.tolkmt.decoder.options;

import java.util.List;
import java.util.stream.Stream;
import org.tolkmt.api.UsageException;
import org.tolkmt.api.text.Phrase;
import org.tolkmt.api.text.Vocabulary;

/// A target prefix that the translation must start with.
///
/// While the prefix is incomplete, a span may use any translation that matches it, regardless of
/// the table limit. To make every prefix reachable, a single source word may also translate to the
/// next prefix word or to the whole remainder, with the unknown word penalty.
final class Prefix {
  /// Bounds the memory: there are options for each pair of source position and prefix position.
  private static final long MAX_CELLS = 100_000;

  private final Phrase words;

  Prefix(Phrase words, int sourceLength) {
    if ((long) words.length() * sourceLength > MAX_CELLS) {
      throw new UsageException(
          "prefix length %s times sentence length %s exceeds the limit of %s"
              .formatted(words.length(), sourceLength, MAX_CELLS));
    }
    this.words = words;
  }

  int length() {
    return words.length();
  }

  /// Returns whether `target` matches the prefix at `position`. It may extend past the prefix's
  /// end.
  boolean matches(int position, Phrase target) {
    for (int i = 0; i < Math.min(target.length(), length() - position); i++) {
      if (target.id(i) != words.id(position + i)
          || (target.id(i) == Vocabulary.UNKNOWN
              && !target.word(i).equals(words.word(position + i)))) {
        return false;
      }
    }
    return true;
  }

  /// Returns the prefix word at `position`, as a singleton list.
  List<String> getWord(int position) {
    return words.slice(position, position + 1).words();
  }

  /// Returns the prefix from `position` on, followed by the part of `suffix` that does not overlap
  /// it.
  List<String> concatRemainder(int position, List<String> suffix) {
    List<String> remainder = words.slice(position, length()).words();
    int start = 0;
    while (!suffix
        .subList(0, Math.min(suffix.size(), remainder.size() - start))
        .equals(remainder.subList(start, Math.min(remainder.size(), start + suffix.size())))) {
      start++;
    }
    return Stream.concat(remainder.stream(), suffix.stream().skip(remainder.size() - start))
        .toList();
  }
}
