package org.tolkmt.transfer;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.tolkmt.core.io.LineFormatException;

/** One line of a rule file. */
interface Rule {
  Pattern SYNTAX = Pattern.compile("([\\p{L}\\d-]+):(.*?)(?:\\s->(.*))?");

  /// Applies the rule at every match in `trees`, and returns whether there was one.
  boolean apply(List<Node> trees);

  /// A rule, with the name and line number that traces show.
  record Named(String name, int lineNumber, Rule rule) {}

  /// Parses `name: conditions -> actions` or `name: <item> <item> -> actions`.
  static Named parse(String text, int lineNumber) {
    Matcher matcher = SYNTAX.matcher(text);
    if (!matcher.matches()) {
      throw new LineFormatException("not of the form 'name: conditions -> actions'");
    }
    String left = matcher.group(2).strip();
    String right = Objects.requireNonNullElse(matcher.group(3), "");
    if (left.contains("<")) {
      return new Named(
          matcher.group(1), lineNumber, new ChunkRule(left, ActionParser.parse(right)));
    }
    if (right.isBlank()) {
      throw new LineFormatException("the rule has no actions; write them after ' -> '");
    }
    return new Named(
        matcher.group(1),
        lineNumber,
        createNodeRule(ConditionParser.parse(left), ActionParser.parse(right)));
  }

  /// Visits the nodes in pre-order, so a feature that is copied from the head propagates to all
  /// descendants.
  private static Rule createNodeRule(Predicate<Node> condition, Consumer<Node> action) {
    return trees -> {
      List<Node> nodes = new ArrayList<>();
      trees.forEach(tree -> tree.collectPreOrder(nodes));
      boolean fired = false;
      for (Node node : nodes) {
        if (condition.test(node)) {
          action.accept(node);
          fired = true;
        }
      }
      return fired;
    };
  }
}
