package org.tolkmt.transfer;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tolkmt.api.search.AlignedToken;
import org.tolkmt.api.search.Hypothesis;
import org.tolkmt.api.search.TranslationModel;
import org.tolkmt.core.corpus.WhiteSpace;

/// Applies a grammar. The score is minus the number of gaps in the grammar's coverage. Thread-safe.
final class Translator implements TranslationModel {
  private static final String WORD = "word";
  private static final String UNKNOWN = "unknown";

  private final Grammar grammar;
  private final Lexer lexer;

  /// Receives each step's name, the rules that fired, and the resulting trees.
  @FunctionalInterface
  interface TraceListener {
    TraceListener NONE = (step, fired, trees) -> {};

    void onStep(String step, List<Rule.Named> fired, List<Node> trees);
  }

  Translator(Grammar grammar) {
    this.grammar = grammar;
    lexer = new Lexer(grammar.dictionary());
  }

  /// Translates `tokens`. The gap count is the number of out-of-dictionary words, plus the number
  /// of trees beyond one that the analysis leaves.
  Hypothesis translate(List<String> tokens, Level level, TraceListener listener) {
    List<Node> trees = lexer.createNodes(tokens);
    listener.onStep("tags", List.of(), trees);
    Consumer<Grammar.Part> applyRules =
        part -> listener.onStep(part.getFileName(), grammar.getRules(part).apply(trees), trees);
    if (level == Level.DIRECT) {
      trees.forEach(node ->
          applyDictionaryEntry(
              node,
              grammar.dictionary().getEntries(node.getFeature("text")).isEmpty()
                  ? "lemma"
                  : "text"));
      listener.onStep("dictionary", List.of(), trees);
    } else {
      applyRules.accept(Grammar.Part.ANALYSIS);
      if (level == Level.TRANSFER) {
        applyRules.accept(Grammar.Part.TRANSFER);
      } else {
        List<Rule.Named> fired = grammar.getRules(Grammar.Part.TO_FRAMES).apply(trees);
        flattenTrees(trees).forEach(Translator::removeSourceFeatures);
        listener.onStep(Grammar.Part.TO_FRAMES.getFileName(), fired, trees);
        applyRules.accept(Grammar.Part.FROM_FRAMES);
      }
      flattenTrees(trees).forEach(node -> applyDictionaryEntry(node, "lemma"));
      applyRules.accept(Grammar.Part.ORDER);
      applyRules.accept(Grammar.Part.GENERATION);
    }
    int gapCount =
        (int)
                flattenTrees(trees).stream()
                    .filter(node -> !node.getFeature(UNKNOWN).isEmpty())
                    .count()
            + (level == Level.DIRECT ? 0 : trees.size() - 1);
    List<AlignedToken> words =
        flattenTrees(trees).stream().flatMap(node -> generateTokens(node, tokens)).toList();
    return words.isEmpty()
        ? Hypothesis.of(
            copyTokens(0, tokens.size(), tokens).toList(),
            -gapCount - 1,
            _ -> formatTrace(tokens, level))
        : Hypothesis.of(words, -gapCount, _ -> formatTrace(tokens, level));
  }

  private List<String> formatTrace(List<String> tokens, Level level) {
    TraceFormatter formatter = new TraceFormatter();
    translate(tokens, level, formatter);
    return formatter.getLines();
  }

  private static List<Node> flattenTrees(List<Node> trees) {
    return trees.stream().flatMap(Node::streamInOrder).toList();
  }

  /// Removes the source's surface forms and word order, so that generation depends only on a
  /// frame's concepts, roles and features.
  private static void removeSourceFeatures(Node node) {
    node.features
        .keySet()
        .removeIf(name -> name.equals("text") || name.equals("first") || name.startsWith("as-"));
    node.sortByRole(
        Stream.concat(
                Stream.of("_", "*"),
                node.getDependents().stream().map(each -> each.getFeature(Node.ROLE)).sorted())
            .toList());
  }

  /// Adds the translation and features of the entry for the feature `key`, without overwriting
  /// values that rules have set.
  private void applyDictionaryEntry(Node node, String key) {
    Optional<Dictionary.Entry> entry =
        grammar.dictionary().find(node.getFeature(key), node.getFeature("pos"));
    entry.ifPresent(found -> found.features().forEach(node.features::putIfAbsent));
    entry.ifPresent(found -> node.features.putIfAbsent(WORD, found.translation()));
    if (!node.features.containsKey(WORD)) {
      node.features.put(UNKNOWN, "yes");
    }
  }

  /// Returns the target tokens of `node`. Unknown words and unchanged punctuation are copied from
  /// `tokens`, which preserves their spacing marks.
  private Stream<AlignedToken> generateTokens(Node node, List<String> tokens) {
    if (node.getFeature("pos").equals("PUNCT")
        && node.getFeature(WORD).equals(node.getFeature("lemma"))) {
      return copyTokens(node.start, node.end, tokens);
    }
    boolean known = node.getFeature(UNKNOWN).isEmpty();
    List<String> parts = WhiteSpace.split(node.getFeature(WORD));
    // Words that rules append to a noun are unaligned, so a glossary replaces only the noun.
    int alignedCount =
        !known || node.start == node.end
            ? 0
            : node.getFeature("pos").equals("VERB")
                ? parts.size()
                : grammar
                    .dictionary()
                    .find(node.getFeature("lemma"), node.getFeature("pos"))
                    .map(entry -> WhiteSpace.split(entry.translation()).size())
                    .orElse(1);
    return Stream.concat(
        copyTokens(node.start, known ? node.start : node.end, tokens),
        IntStream.range(0, parts.size())
            .mapToObj(k ->
                new AlignedToken(
                    parts.get(k), k < alignedCount ? node.start : AlignedToken.UNALIGNED)));
  }

  private static Stream<AlignedToken> copyTokens(int start, int end, List<String> tokens) {
    return IntStream.range(start, end)
        .mapToObj(index -> new AlignedToken(tokens.get(index), index));
  }

  /// Returns the indices of `tokens` in target order. Those that the rules drop come last.
  IntStream computeOrder(List<String> tokens) {
    List<Node> trees = lexer.createNodes(tokens);
    grammar.getRules(Grammar.Part.ANALYSIS).apply(trees);
    grammar.getRules(Grammar.Part.ORDER).apply(trees);
    return IntStream.concat(
            flattenTrees(trees).stream()
                .flatMapToInt(node -> IntStream.range(node.start, node.end)),
            IntStream.range(0, tokens.size()))
        .distinct();
  }
}
