package org.tolkmt.text;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tolkmt.api.text.Corpus;
import org.tolkmt.api.text.Token;
import org.tolkmt.core.corpus.WhiteSpace;
import org.tolkmt.core.io.LineFormatException;
import org.tolkmt.core.io.LineReader;

/// Byte pair encoding (Sennrich, Haddow and Birch 2016), compatible with subword-nmt: an ordered
/// list of symbol pair merges. Every subword of a word except the last ends in `@@`. Thread-safe.
public final class BpeCodes {
  /// The end-of-word marker, appended to the last symbol.
  static final String END = "</w>";

  private static final String HEADER = "#version: 0.2";
  private static final String CONTINUATION = "@@";
  private static final int MAX_CACHE_SIZE = 1 << 18;

  private final List<Merge> merges;
  private final Map<Merge, Integer> ranks = new HashMap<>();

  /// Whether [#END] is a separate symbol, as in files with version 0.1 or no version header.
  private final boolean separateEnd;

  private final Map<String, List<String>> cache = new ConcurrentHashMap<>();

  record Merge(String left, String right) {
    /// Returns `symbols` with each occurrence of this pair merged, from left to right.
    List<String> applyTo(List<String> symbols) {
      List<String> merged = new ArrayList<>();
      for (int i = 0; i < symbols.size(); i++) {
        boolean matches =
            i + 1 < symbols.size()
                && symbols.get(i).equals(left)
                && symbols.get(i + 1).equals(right);
        merged.add(matches ? left + symbols.get(++i) : symbols.get(i));
      }
      return merged;
    }
  }

  private BpeCodes(List<Merge> merges, boolean separateEnd) {
    this.merges = merges;
    this.separateEnd = separateEnd;
    for (int rank = 0; rank < merges.size(); rank++) {
      ranks.putIfAbsent(merges.get(rank), rank);
    }
  }

  /// Learns up to `merges` merges. Stops early when no pair occurs twice.
  public static BpeCodes learn(Corpus corpus, int merges) {
    return new BpeCodes(new BpeLearner(corpus).learn(merges), false);
  }

  /// Reads a subword-nmt codes file.
  public static BpeCodes read(LineReader lines) {
    List<Merge> merges = new ArrayList<>();
    boolean separateEnd = true;
    while (lines.hasNext()) {
      String line = lines.next();
      List<String> symbols = WhiteSpace.split(line);
      if (lines.getLineNumber() == 1 && line.startsWith("#version:")) {
        separateEnd = line.strip().endsWith("0.1");
      } else if (symbols.size() == 2) {
        merges.add(new Merge(symbols.get(0), symbols.get(1)));
      } else if (!symbols.isEmpty()) {
        throw new LineFormatException(
                "expected a BPE merge of 2 symbols, but found " + symbols.size())
            .withLocation(lines.getName(), lines.getLineNumber());
      }
    }
    return new BpeCodes(merges, separateEnd);
  }

  /// Returns the lines of the codes file.
  public List<String> toLines() {
    return Stream.concat(
            Stream.of(separateEnd ? "#version: 0.1" : HEADER),
            merges.stream().map(merge -> merge.left + " " + merge.right))
        .toList();
  }

  /// Returns the initial symbols of `word`: its code points and the end-of-word marker.
  static List<String> toSymbols(String word, boolean separateEnd) {
    List<String> symbols =
        word.codePoints()
            .mapToObj(Character::toString)
            .collect(Collectors.toCollection(ArrayList::new));
    symbols.add(separateEnd ? END : symbols.remove(symbols.size() - 1) + END);
    return symbols;
  }

  /// Returns the subwords of `words`.
  public List<String> apply(List<String> words) {
    return words.stream().flatMap(word -> getSubwords(word).stream()).toList();
  }

  List<String> getSubwords(String word) {
    List<String> subwords = cache.get(word);
    if (subwords == null) {
      if (cache.size() > MAX_CACHE_SIZE) {
        cache.clear();
      }
      subwords = split(word);
      cache.put(word, subwords);
    }
    return subwords;
  }

  private List<String> split(String word) {
    List<String> symbols = toSymbols(word, separateEnd);
    for (int rank = findLowestRank(symbols); rank < merges.size(); rank = findLowestRank(symbols)) {
      symbols = merges.get(rank).applyTo(symbols);
    }
    String last = symbols.remove(symbols.size() - 1);
    last =
        last.equals(END)
            ? symbols.remove(symbols.size() - 1)
            : last.substring(0, last.length() - END.length());
    // A final subword that ends in @@ would be joined to the next word, so split off its last char.
    if (last.endsWith(CONTINUATION)) {
      symbols.add(last.substring(0, last.length() - 1));
      last = last.substring(last.length() - 1);
    }
    return Stream.concat(symbols.stream().map(subword -> subword + CONTINUATION), Stream.of(last))
        .toList();
  }

  private int findLowestRank(List<String> symbols) {
    return IntStream.range(1, symbols.size())
        .map(i -> ranks.getOrDefault(new Merge(symbols.get(i - 1), symbols.get(i)), merges.size()))
        .min()
        .orElse(merges.size());
  }

  /// Joins subwords into words. The last subword ends a word even if it has the `@@` marker.
  public static List<String> join(List<String> subwords) {
    return Token.getTexts(joinTokens(Token.listOf(subwords)));
  }

  /// As [#join], but a verbatim token is joined to neither neighbor.
  static List<Token> joinTokens(List<Token> subwords) {
    List<Token> words = new ArrayList<>();
    StringBuilder word = new StringBuilder();
    for (int i = 0, first = 0; i < subwords.size(); i++) {
      Token subword = subwords.get(i);
      String text = subword.text();
      boolean continues =
          !subword.verbatim()
              && text.length() > CONTINUATION.length()
              && text.endsWith(CONTINUATION);
      word.append(text, 0, text.length() - (continues ? CONTINUATION.length() : 0));
      if (!continues || i + 1 == subwords.size() || subwords.get(i + 1).verbatim()) {
        int start = subwords.get(first).start();
        words.add(new Token(word.toString(), start, subword.end(), subword.verbatim()));
        word.setLength(0);
        first = i + 1;
      }
    }
    return words;
  }
}
