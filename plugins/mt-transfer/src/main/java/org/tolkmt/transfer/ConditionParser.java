package org.tolkmt.transfer;

import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.tolkmt.core.corpus.WhiteSpace;
import org.tolkmt.core.io.LineFormatException;

/// Parses the conditions on the left-hand side of a rule.
final class ConditionParser {
  private static final Pattern CATEGORIES = Pattern.compile("[A-Z]+(\\|[A-Z]+)*");
  private static final Pattern COMPARISON = Pattern.compile("([^=!]+)(!?)=(.+)");

  private ConditionParser() {}

  /// Parses a conjunction of space-separated conditions.
  static Predicate<Node> parse(String text) {
    return WhiteSpace.split(text).stream()
        .map(ConditionParser::parseCondition)
        .reduce(Predicate::and)
        .orElse(node -> true);
  }

  private static Predicate<Node> parseCondition(String text) {
    if (text.startsWith("!")) {
      return parseCondition(text.substring(1)).negate();
    }
    Matcher comparison =
        COMPARISON.matcher(CATEGORIES.matcher(text).matches() ? "cat=" + text : text);
    if (!comparison.matches()) {
      FeaturePath path = FeaturePath.parse(text);
      return node -> !path.getValue(node).isEmpty() || !path.resolveNodes(node).isEmpty();
    }
    FeaturePath path = FeaturePath.parse(comparison.group(1));
    BiPredicate<Node, String> accepts = parseValueMatcher(comparison.group(3));
    Predicate<Node> holds =
        node -> {
          for (Node owner : path.resolveOwners(node)) {
            if (accepts.test(node, owner.getFeature(path.last()))) {
              return true;
            }
          }
          return false;
        };
    return comparison.group(2).isEmpty() ? holds : holds.negate();
  }

  private static BiPredicate<Node, String> parseValueMatcher(String text) {
    if (text.startsWith("@")) {
      FeaturePath other = FeaturePath.parse(text.substring(1));
      return (node, value) -> value.equals(other.getValue(node));
    }
    List<String> alternatives = List.of(ActionParser.decodeLiteral(text).split("\\|", -1));
    if (alternatives.contains("")) {
      throw new LineFormatException(LineFormatException.quote(text) + " has an empty value");
    }
    Set<String> exactValues = Set.copyOf(alternatives);
    List<String> suffixes =
        alternatives.stream()
            .filter(alternative -> alternative.startsWith("*"))
            .map(alternative -> alternative.substring(1))
            .toList();
    return (node, value) ->
        exactValues.contains(value)
            || (!suffixes.isEmpty() && suffixes.stream().anyMatch(value::endsWith));
  }
}
