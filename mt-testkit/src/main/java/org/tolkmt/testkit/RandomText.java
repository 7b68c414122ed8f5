package org.tolkmt.testkit;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Seeded random lines for property tests.
final class RandomText {
  /// Includes characters that NFC composes, expands, reorders or replaces, and surrogate pairs.
  private static final List<String> FRAGMENTS =
      List.of(
          " ",
          " ",
          " ",
          "\t",
          "\u00a0",
          "\u2000",
          "a",
          "The",
          "house",
          "7",
          ".",
          ". B",
          "!",
          ",",
          "'",
          "\"",
          "(",
          ")",
          "-",
          "=",
          "@@",
          "￭",
          "▁",
          "\ufffc",
          "www.x.org",
          "日本",
          "ไทย",
          "e\u0301",
          "\u0301",
          "\u0323",
          "\u0338",
          "\u0344",
          "\u212b",
          "\u0958",
          "\u1112",
          "\u1161",
          "\u11ab",
          "\u0b47",
          "\u0b3e",
          "😀",
          "𝒜",
          "\ud834\udd5e",
          "\ud87e\udc00",
          "\u200d");

  private RandomText() {}

  static List<String> generateLines(int lineCount) {
    Random random = new Random(1);
    return Stream.generate(() ->
            random
                .ints(random.nextInt(12), 0, FRAGMENTS.size())
                .mapToObj(FRAGMENTS::get)
                .collect(Collectors.joining()))
        .limit(lineCount)
        .toList();
  }
}
