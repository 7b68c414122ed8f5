package org.tolkmt.pipeline.translate;

import java.text.Normalizer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.UsageException;
import org.tolkmt.api.text.Piece;
import org.tolkmt.api.text.Token;

/// Removes inline markup before translation, and projects it onto the output by word alignment.
public final class Markup {
  static final int MAX_PAIRS = 2000;

  /// The weight of an unaligned target token, relative to an aligned one.
  private static final double UNALIGNED_WEIGHT = 0.01;

  private static final Pattern WORD_END = Pattern.compile("[\\p{L}\\p{M}]{3}");
  private static final Pattern WORD_OR_NUMBER = Pattern.compile("[\\p{L}\\p{M}]{3}|\\d");
  private static final Pattern NUMBER = Pattern.compile("\\d");

  /** A pair of tags. Its positions count the characters of the text. */
  private static final class TagSpan {
    final int id;
    final int start;
    final List<TagSpan> children = new ArrayList<>();
    int end;

    /** Whether a space was put before it, which the translation should not have. */
    boolean touches;

    /** The target tokens that it gets; the last is exclusive. */
    int from;

    int to;

    TagSpan(int id, int start) {
      this.id = id;
      this.start = start;
    }
  }

  private final StringBuilder text = new StringBuilder();
  private final TagSpan root = new TagSpan(-1, 0);

  /// The atoms, by the offset of their object replacement character in `text`.
  private final TreeMap<Integer, Piece> atoms = new TreeMap<>();

  public Markup(List<Piece> pieces) {
    if (pieces.stream().filter(Piece.Open.class::isInstance).count() > MAX_PAIRS) {
      throw new TolkException("more than the limit of 2,000 pairs of tags in one paragraph");
    }
    Deque<TagSpan> open = new ArrayDeque<>(List.of(root));
    List<Piece> filled =
        pieces.stream().filter(piece -> !piece.equals(new Piece.Text(""))).toList();
    for (int k = 0; k < filled.size(); k++) {
      Piece piece = filled.get(k);
      switch (piece) {
        case Piece.Text words ->
            text.append(Normalizer.normalize(words.text(), Normalizer.Form.NFC));
        case Piece.Open start -> {
          boolean touches = startsAnotherWord(filled, k);
          text.append(touches ? " " : "");
          TagSpan tag = new TagSpan(start.id(), text.length());
          tag.touches = touches;
          open.element().children.add(tag);
          open.push(tag);
        }
        case Piece.Close end -> {
          requireNested(open.size() > 1 && open.element().id == end.id());
          open.pop().end = text.length();
        }
        case Piece.Atom _ -> {
          atoms.put(text.length(), piece);
          text.append(MaskedText.OBJECT);
        }
      }
    }
    requireNested(open.size() == 1);
    root.end = text.length();
  }

  /**
   * Whether a pair is a word that touches the one before it, as the links of a menu and a
   * footnote's number do.
   */
  private boolean startsAnotherWord(List<Piece> pieces, int open) {
    if (open == 0
        || !WORD_END
            .matcher(text)
            .region(Math.max(0, text.length() - 3), text.length())
            .matches()) {
      return false;
    }
    Piece first =
        pieces.subList(open, pieces.size()).stream()
            .dropWhile(Piece.Open.class::isInstance)
            .findFirst()
            .orElse(pieces.get(open));
    return first instanceof Piece.Text words
        && (pieces.get(open - 1) instanceof Piece.Close ? WORD_OR_NUMBER : NUMBER)
            .matcher(words.text())
            .lookingAt();
  }

  private static void requireNested(boolean nested) {
    if (!nested) {
      throw new UsageException("pairs of tags must be well nested");
    }
  }

  /// Returns the text without markup.
  public String text() {
    return text.toString();
  }

  /** The translation with every tag once, nested as before. For one thread. */
  List<Piece> restore(String translation, CharacterAlignment spans) {
    root.to = spans.target().size();
    projectChildren(root, spans);
    Writer writer = new Writer(translation, spans);
    writer.write(root);
    writer.copyTo(translation.length());
    return writer.pieces;
  }

  /// Assigns the children disjoint target ranges within the range of `parent`.
  private void projectChildren(TagSpan parent, CharacterAlignment spans) {
    BitSet taken = new BitSet();
    for (TagSpan child : parent.children) {
      child.from = parent.from;
      child.to = parent.to;
      if (parent.children.size() > 1
          || !isBlank(parent.start, child.start)
          || !isBlank(child.end, parent.end)) {
        projectByAlignment(child, parent, taken, spans);
      }
      taken.set(child.from, child.to);
      projectChildren(child, spans);
    }
  }

  private boolean isBlank(int start, int end) {
    return text.substring(start, end).isBlank();
  }

  /// Selects the unassigned target range with the maximum sum of alignment scores for `tag`.
  private void projectByAlignment(
      TagSpan tag, TagSpan parent, BitSet taken, CharacterAlignment spans) {
    Predicate<Token> inside = token -> token.start() < tag.end && tag.start < token.end();
    double best = 0;
    double sum = 0;
    for (int token = parent.from, from = token; token < parent.to && tag.start < tag.end; token++) {
      Set<Token> partners = spans.alignedSources().get(token);
      double own = partners.stream().filter(inside).count();
      double fraction = own / Math.max(1, partners.size());
      sum +=
          spans.aligned().get(token)
              ? (own > 0 ? fraction : -0.6)
              : UNALIGNED_WEIGHT * (fraction == 1 ? 1 : -1);
      if (sum <= 0 || taken.get(token)) {
        sum = 0;
        from = token + 1;
      } else if (sum > best) {
        best = sum;
        tag.from = from;
        tag.to = token + 1;
      }
    }
    if (best == 0) {
      projectByPosition(tag, parent, taken, spans);
    }
  }

  /// The fallback for an unaligned `tag`: it keeps its relative position in `parent`.
  private void projectByPosition(
      TagSpan tag, TagSpan parent, BitSet taken, CharacterAlignment spans) {
    double before =
        spans.source().stream()
            .filter(span -> span.start() >= parent.start && span.end() <= tag.start)
            .count();
    long all =
        spans.source().stream()
            .filter(span -> span.start() >= parent.start && span.end() <= parent.end)
            .count();
    tag.from =
        parent.from + (int) Math.round((parent.to - parent.from) * before / Math.max(1, all));
    tag.to =
        tag.from < parent.to && !taken.get(tag.from) && !isBlank(tag.start, tag.end)
            ? tag.from + 1
            : tag.from;
  }

  private final class Writer {
    final List<Piece> pieces = new ArrayList<>();
    private final String translation;
    private final List<Token> tokens;
    private final TreeMap<Integer, Piece> moved = new TreeMap<>();
    private int done;

    Writer(String translation, CharacterAlignment spans) {
      this.translation = translation;
      tokens = spans.target();
      // An atom's token is copied, so the atom has the same place in it.
      for (int token = 0; token < tokens.size(); token++) {
        for (Token original : spans.alignedSources().get(token)) {
          int shift = tokens.get(token).start() - original.start();
          atoms
              .subMap(original.start(), original.end())
              .forEach((at, atom) -> moved.put(at + shift, atom));
        }
      }
    }

    void write(TagSpan parent) {
      List<TagSpan> children = new ArrayList<>(parent.children);
      children.sort(
          Comparator.<TagSpan>comparingInt(child -> child.from)
              .thenComparingInt(child -> child.to));
      for (TagSpan child : children) {
        boolean atEnd = child.from == child.to && child.from == parent.to;
        copyTo(atEnd ? endOf(child.from) : tokens.get(child.from).start());
        int last = pieces.size() - 1;
        if (child.touches
            && last >= 0
            && pieces.get(last) instanceof Piece.Text before
            && (before.text().isBlank() || Character.isDigit(text.charAt(child.start)))) {
          pieces.set(last, new Piece.Text(before.text().stripTrailing()));
        }
        pieces.add(new Piece.Open(child.id));
        write(child);
        copyTo(endOf(child.to));
        pieces.add(new Piece.Close(child.id));
      }
    }

    private int endOf(int tokenCount) {
      return tokenCount == 0 ? 0 : tokens.get(tokenCount - 1).end();
    }

    /** Does nothing if it is past that position. */
    void copyTo(int end) {
      while (done < end) {
        Piece atom = moved.get(done);
        int next =
            atom != null
                ? done + 1
                : Math.min(end, Objects.requireNonNullElse(moved.higherKey(done), end));
        pieces.add(atom != null ? atom : new Piece.Text(translation.substring(done, next)));
        done = next;
      }
    }
  }
}
