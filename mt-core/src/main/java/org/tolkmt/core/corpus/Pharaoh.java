package org.tolkmt.core.corpus;

import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import org.tolkmt.api.align.Link;
import org.tolkmt.core.io.LineFormatException;

/// The Pharaoh alignment format: `0-0 1-2`, with 0-based positions and the source position first.
public final class Pharaoh {
  private Pharaoh() {}

  /// Parses `tokens` into distinct [Link]s in ascending order.
  ///
  /// @throws LineFormatException if a token is malformed, or out of range for `sourceLength` or
  ///   `targetLength`
  public static int[] parse(List<String> tokens, int sourceLength, int targetLength) {
    int[] links = new int[tokens.size()];
    Arrays.setAll(links, k -> parse(tokens.get(k), sourceLength, targetLength));
    Arrays.sort(links);
    int distinctCount = 0;
    for (int link : links) {
      if (distinctCount == 0 || link != links[distinctCount - 1]) {
        links[distinctCount++] = link;
      }
    }
    return Arrays.copyOf(links, distinctCount);
  }

  private static int parse(String token, int sourceLength, int targetLength) {
    int dash = token.indexOf('-');
    try {
      int source = Integer.parseUnsignedInt(token, 0, Math.max(dash, 0), 10);
      int target = Integer.parseUnsignedInt(token, dash + 1, token.length(), 10);
      if (source < 0
          || target < 0
          || source >= Math.min(sourceLength, Link.MAX_LENGTH)
          || target >= Math.min(targetLength, Link.MAX_LENGTH)) {
        throw new LineFormatException(
            "the link "
                + LineFormatException.quote(token)
                + " is out of range for "
                + sourceLength
                + " source and "
                + targetLength
                + " target tokens; positions are 0-based, source first");
      }
      return Link.of(source, target);
    } catch (NumberFormatException e) {
      throw new LineFormatException(
          LineFormatException.quote(token) + " is not a link such as 0-1");
    }
  }

  public static String format(int[] links) {
    StringJoiner text = new StringJoiner(" ");
    for (int link : links) {
      text.add(Link.source(link) + "-" + Link.target(link));
    }
    return text.toString();
  }
}
