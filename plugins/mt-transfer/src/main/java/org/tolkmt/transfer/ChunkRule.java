package org.tolkmt.transfer;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.tolkmt.core.io.LineFormatException;

/// A regular expression over adjacent trees. The trees that match an item with a role become
/// dependents of the head, the one item without a role.
final class ChunkRule implements Rule {
  private static final Pattern ITEM =
      Pattern.compile("\\s*<(?:([\\p{L}\\d-]+):|(~))?([^<>]*)>([?*+]?)");
  private static final String CONTEXT_ROLE = "~";

  private final List<Item> items = new ArrayList<>();
  private final boolean anchoredAtStart;
  private final boolean anchoredAtEnd;
  private final Consumer<Node> action;

  /// A pattern item. `role` is empty for the head.
  private record Item(String role, Predicate<Node> condition, int minCount, int maxCount) {}

  ChunkRule(String pattern, Consumer<Node> action) {
    this.action = action;
    anchoredAtStart = pattern.startsWith("^");
    anchoredAtEnd = pattern.endsWith("$");
    String itemsText =
        pattern
            .substring(anchoredAtStart ? 1 : 0, pattern.length() - (anchoredAtEnd ? 1 : 0))
            .strip();
    for (Matcher item = ITEM.matcher(itemsText);
        item.regionStart() < itemsText.length();
        item.region(item.end(), itemsText.length())) {
      if (!item.lookingAt()) {
        throw new LineFormatException(
            "expected an item such as <role: NOUN> at "
                + LineFormatException.quote(itemsText.substring(item.regionStart()).strip()));
      }
      String quantifier = item.group(4);
      items.add(
          new Item(
              item.group(1) != null ? item.group(1) : Objects.requireNonNullElse(item.group(2), ""),
              ConditionParser.parse(item.group(3)),
              quantifier.isEmpty() || quantifier.equals("+") ? 1 : 0,
              quantifier.isEmpty() || quantifier.equals("?") ? 1 : Integer.MAX_VALUE));
    }
    List<Item> heads = items.stream().filter(item -> item.role.isEmpty()).toList();
    if (heads.size() != 1 || heads.get(0).minCount != heads.get(0).maxCount) {
      throw new LineFormatException(
          "a pattern needs one head: an item with no role, and with no ?, * or + after it");
    }
  }

  @Override
  public boolean apply(List<Node> trees) {
    boolean fired = false;
    for (int from = 0;
        from < (anchoredAtStart ? Math.min(1, trees.size()) : trees.size());
        from++) {
      List<Item> matched = new ArrayList<>();
      if (matchItems(trees, from, 0, matched)) {
        from = attachDependents(trees, from, matched);
        fired = true;
      }
    }
    return fired;
  }

  /// Matches greedily, with backtracking. On success, `matched` holds the item of each matched
  /// tree.
  private boolean matchItems(List<Node> trees, int treeIndex, int itemIndex, List<Item> matched) {
    if (itemIndex == items.size()) {
      return !anchoredAtEnd || treeIndex == trees.size();
    }
    Item item = items.get(itemIndex);
    int count = 0;
    while (count < item.maxCount
        && treeIndex + count < trees.size()
        && item.condition.test(trees.get(treeIndex + count))) {
      count++;
    }
    for (; count >= item.minCount; count--) {
      if (matchItems(trees, treeIndex + count, itemIndex + 1, matched)) {
        matched.addAll(0, Collections.nCopies(count, item));
        return true;
      }
    }
    return false;
  }

  /// Returns the head's new index in `trees`.
  private int attachDependents(List<Node> trees, int from, List<Item> matched) {
    List<Node> matchedTrees = List.copyOf(trees.subList(from, from + matched.size()));
    int headIndex =
        IntStream.range(0, matched.size())
            .filter(k -> matched.get(k).role.isEmpty())
            .findFirst()
            .orElseThrow();
    Node head = matchedTrees.get(headIndex);
    // Attach from the head outwards, to preserve the word order.
    IntStream.concat(
            IntStream.iterate(headIndex - 1, k -> k >= 0, k -> k - 1),
            IntStream.range(headIndex + 1, matchedTrees.size()))
        .filter(k -> !matched.get(k).role.equals(CONTEXT_ROLE))
        .forEach(k -> {
          head.attach(matchedTrees.get(k), matched.get(k).role, k < headIndex);
          trees.remove(matchedTrees.get(k));
        });
    action.accept(head);
    return trees.indexOf(head);
  }
}
