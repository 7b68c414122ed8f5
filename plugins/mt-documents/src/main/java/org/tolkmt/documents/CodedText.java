package org.tolkmt.documents;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.tolkmt.api.text.Piece;

/// Converts a paragraph between Okapi's coded text, in which two characters represent each inline
/// code, and a list of [Piece]s. Leading and trailing whitespace is preserved.
final class CodedText {
  static final int CODE_LENGTH = 2;

  /// Whitespace that is significant in preformatted text.
  private static final Pattern LAYOUT_WHITESPACE =
      Pattern.compile("[ ]*+[\\p{Cntrl}][\\s\\p{Cntrl}]*+|[ ]{2,}+");

  enum Kind {
    OPENING,
    /// An opening code whose content is not translated.
    OPENING_PROTECTED,
    CLOSING,
    /// The start of a closing sequence that extends to the next closing code, such as the title of
    /// a Markdown link.
    BEFORE_CLOSING,
    STANDALONE
  }

  /// An inline code at `offset` in the coded text. Matching opening and closing codes have the same
  /// `key`.
  record Code(int offset, Kind kind, String key) {}

  private final String coded;
  private final boolean preformatted;
  private final List<Piece> pieces = new ArrayList<>();
  private final Map<Piece, String> surfaceForms = new HashMap<>();
  private final String leadingWhitespace;
  private final String trailingWhitespace;
  private int position;

  /// Parses `coded`. `codes` must be sorted by offset. Unmatched codes, and pairs that are not
  /// properly nested, become [Piece.Atom]s.
  CodedText(String coded, List<Code> codes, boolean preformatted) {
    this.coded = coded;
    this.preformatted = preformatted;
    position = coded.length() - coded.stripLeading().length();
    leadingWhitespace = coded.substring(0, position);
    trailingWhitespace = coded.substring(Math.max(position, coded.stripTrailing().length()));
    int[] matchingIndices = matchCodes(codes);
    Deque<Integer> open = new ArrayDeque<>();
    for (int k = 0; k < codes.size(); k++) {
      Code code = codes.get(k);
      if (code.offset < position) {
        continue;
      }
      addText(code.offset);
      if (code.kind == Kind.OPENING && matchingIndices[k] >= 0) {
        open.push(k);
        add(new Piece.Open(code.offset), code.offset + CODE_LENGTH);
      } else if (!open.isEmpty()
          && (matchingIndices[k] == open.element() || code.kind == Kind.BEFORE_CLOSING)) {
        int opening = open.pop();
        add(
            new Piece.Close(codes.get(opening).offset),
            codes.get(matchingIndices[opening]).offset + CODE_LENGTH);
      } else {
        int end = codes.get(Math.max(k, matchingIndices[k])).offset + CODE_LENGTH;
        // Markdown's hard break is a code and then a line feed.
        add(
            new Piece.Atom(code.offset),
            coded.startsWith("\n", end) && end < coded.length() - trailingWhitespace.length()
                ? end + 1
                : end);
      }
    }
    addText(coded.length() - trailingWhitespace.length());
  }

  /// Returns the index of each code's matching code, or -1 if it has none.
  private static int[] matchCodes(List<Code> codes) {
    int[] matchingIndices = new int[codes.size()];
    Arrays.fill(matchingIndices, -1);
    Deque<Integer> open = new ArrayDeque<>();
    Map<String, Integer> openIndexByKey = new HashMap<>();
    for (int k = 0; k < codes.size(); k++) {
      Code code = codes.get(k);
      if (code.kind == Kind.OPENING || code.kind == Kind.OPENING_PROTECTED) {
        open.push(k);
        openIndexByKey.put(code.key, k);
      } else if (code.kind == Kind.CLOSING && openIndexByKey.containsKey(code.key)) {
        matchingIndices[k] = requireNonNull(openIndexByKey.get(code.key));
        matchingIndices[matchingIndices[k]] = k;
        while (!open.isEmpty() && open.element() >= matchingIndices[k]) {
          openIndexByKey.remove(codes.get(open.pop()).key);
        }
      }
    }
    return matchingIndices;
  }

  private void add(Piece piece, int end) {
    pieces.add(piece);
    surfaceForms.put(piece, coded.substring(position, end));
    position = end;
  }

  private void addText(int end) {
    for (Matcher layout = LAYOUT_WHITESPACE.matcher(coded).region(position, end);
        preformatted && layout.find(); ) {
      addWords(layout.start());
      add(new Piece.Atom(position), layout.end());
    }
    addWords(end);
  }

  private void addWords(int end) {
    pieces.add(new Piece.Text(coded.substring(position, end)));
    position = end;
  }

  List<Piece> pieces() {
    return pieces;
  }

  boolean hasWords() {
    return pieces.stream()
        .anyMatch(piece ->
            piece instanceof Piece.Text words
                && words.text().codePoints().anyMatch(Character::isLetter));
  }

  /// Returns `translation` as coded text, with `escape` applied to its text pieces.
  String format(List<Piece> translation, UnaryOperator<String> escape) {
    return translation.stream()
        .map(piece ->
            piece instanceof Piece.Text words
                ? escape.apply(words.text())
                : surfaceForms.get(piece))
        .collect(Collectors.joining("", leadingWhitespace, trailingWhitespace));
  }
}
