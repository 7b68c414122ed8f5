package org.tolkmt.transfer;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.tolkmt.core.corpus.WhiteSpace;
import org.tolkmt.core.io.LineFormatException;

/// Parses the right-hand side of a rule.
final class ActionParser {
  private static final Pattern MOVE = Pattern.compile("([^=~>]+)>>(.+)");
  private static final Pattern SUFFIX_REPLACEMENT = Pattern.compile("([^=~]+)~([^>]+)>(.*)");
  private static final Pattern ASSIGNMENT = Pattern.compile("(\\+?)([^=+]+)(\\+?)=(.*)");

  private ActionParser() {}

  /// Parses space-separated actions, which run from left to right.
  static Consumer<Node> parse(String text) {
    return WhiteSpace.split(text).stream()
        .map(ActionParser::parseAction)
        .reduce(Consumer::andThen)
        .orElse(node -> {});
  }

  /// Replaces `_` with a space, which is otherwise the separator of a rule's items.
  static String decodeLiteral(String text) {
    return text.replace('_', ' ');
  }

  private static Consumer<Node> parseAction(String text) {
    Matcher move = MOVE.matcher(text);
    Matcher suffixReplacement = SUFFIX_REPLACEMENT.matcher(text);
    Matcher assignment = ASSIGNMENT.matcher(text);
    if (text.startsWith("order=")) {
      return createOrderAction(List.of(text.substring("order=".length()).split(",", -1)));
    } else if (text.startsWith("-")) {
      return createRemoveAction(FeaturePath.parse(text.substring(1)));
    } else if (move.matches()) {
      return createMoveAction(FeaturePath.parse(move.group(1)), FeaturePath.parse(move.group(2)));
    } else if (suffixReplacement.matches()) {
      String old = decodeLiteral(suffixReplacement.group(2));
      String newSuffix = decodeLiteral(suffixReplacement.group(3));
      return createUpdateAction(
          FeaturePath.parse(suffixReplacement.group(1)),
          (node, value) ->
              value.endsWith(old)
                  ? value.substring(0, value.length() - old.length()) + newSuffix
                  : value);
    } else if (assignment.matches()) {
      FeaturePath path = FeaturePath.parse(assignment.group(2));
      Function<Node, String> value = parseValue(assignment.group(4));
      boolean appends = !assignment.group(3).isEmpty();
      return assignment.group(1).isEmpty()
          ? createUpdateAction(path, (node, old) -> (appends ? old : "") + value.apply(node))
          : createAddAction(path, value);
    }
    throw new LineFormatException(
        LineFormatException.quote(text)
            + " is not an action; expected one of a=b, a+=b, a~b>c, a>>b, +a=b, -a or order=a,_,*");
  }

  private static Function<Node, String> parseValue(String text) {
    return text.startsWith("@")
        ? FeaturePath.parse(text.substring(1))::getValue
        : node -> decodeLiteral(text);
  }

  private static Consumer<Node> createOrderAction(List<String> roles) {
    if (!roles.contains("_") || !roles.contains("*")) {
      throw new LineFormatException("an order needs _ for the head and * for the unlisted roles");
    }
    return node -> node.sortByRole(roles);
  }

  private static Consumer<Node> createUpdateAction(
      FeaturePath path, BiFunction<Node, String, String> update) {
    return node ->
        path.resolveOwners(node)
            .forEach(owner ->
                owner.features.put(path.last(), update.apply(node, owner.getFeature(path.last()))));
  }

  private static Consumer<Node> createRemoveAction(FeaturePath path) {
    return node -> {
      path.resolveNodes(node).forEach(Node::detach);
      path.resolveOwners(node).forEach(owner -> owner.features.remove(path.last()));
    };
  }

  /// A move that would create a cycle is ignored.
  private static Consumer<Node> createMoveAction(FeaturePath from, FeaturePath to) {
    return node ->
        to.resolveOwners(node).stream()
            .findFirst()
            .ifPresent(head ->
                from.resolveNodes(node).stream()
                    .filter(moved -> moved.getHead().isPresent() && !moved.dominates(head))
                    .forEach(moved -> head.attach(moved, to.last(), false)));
  }

  private static Consumer<Node> createAddAction(FeaturePath path, Function<Node, String> word) {
    return node -> {
      for (Node owner : path.resolveOwners(node)) {
        Node added = new Node(0, 0);
        added.features.put("word", word.apply(node));
        owner.attach(added, path.last(), true);
      }
    };
  }
}
