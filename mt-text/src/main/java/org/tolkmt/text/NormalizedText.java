package org.tolkmt.text;

import java.text.Normalizer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// A string in NFC, with a map from its offsets to those of the original string.
final class NormalizedText {
  private final String text;

  /// The original offset for each offset in `[0, text.length()]`; null if the two are equal.
  private final int @Nullable [] originalOffsets;

  NormalizedText(String original) {
    text = normalize(original);
    originalOffsets = text.equals(original) ? null : mapOffsets(original, text);
  }

  static String normalize(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFC);
  }

  String getText() {
    return text;
  }

  int getOriginalOffset(int offset) {
    return originalOffsets == null ? offset : originalOffsets[offset];
  }

  /// Splits `original` into the shortest segments that normalize independently. Every offset within
  /// a normalized segment maps to the start of the original segment.
  private static int[] mapOffsets(String original, String normalized) {
    int[] offsets = new int[normalized.length() + 1];
    int start = 0;
    int offset = 0;
    for (int end = 0; end < original.length(); ) {
      boolean isFirst = end == start;
      end = original.offsetByCodePoints(end, 1);
      // Testing each prefix of a run of combining marks would take quadratic time or more.
      if (isFirst || end == original.length() || !isCombiningMark(original.codePointAt(end))) {
        String segment = normalize(original.substring(start, end));
        if (normalized.startsWith(segment, offset)) {
          Arrays.fill(offsets, offset, offset + segment.length(), start);
          offset += segment.length();
          start = end;
        }
      }
    }
    Arrays.fill(offsets, offset, offsets.length, original.length());
    return offsets;
  }

  private static boolean isCombiningMark(int codePoint) {
    int type = Character.getType(codePoint);
    return type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK;
  }
}
