package org.tolkmt.transfer;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Formats each step of a translation: the rules that fired, and the resulting trees.
final class TraceFormatter implements Translator.TraceListener {
  private static final Set<String> HIDDEN_FEATURES =
      Set.of("text", "first", "lemma", "cat", "pos", Node.ROLE, "word");

  private final List<String> lines = new ArrayList<>();

  List<String> getLines() {
    return List.copyOf(lines);
  }

  @Override
  public void onStep(String step, List<Rule.Named> fired, List<Node> trees) {
    lines.add(
        step
            + (fired.isEmpty()
                ? ""
                : fired.stream()
                    .map(rule -> rule.name() + " (" + rule.lineNumber() + ")")
                    .collect(Collectors.joining(", ", ": ", ""))));
    trees.forEach(tree -> tree.streamInOrder().forEach(node -> lines.add(formatNode(node))));
  }

  /// Formats `node` as one line, indented by its depth.
  private static String formatNode(Node node) {
    long depth =
        Stream.iterate(Optional.of(node), Optional::isPresent, each -> each.flatMap(Node::getHead))
            .count();
    return "  ".repeat((int) depth)
        + Stream.concat(
                Stream.of(
                    node.getHead().isPresent() ? node.getFeature(Node.ROLE) + ":" : "",
                    node.getFeature("lemma"),
                    node.getFeature("cat"),
                    node.getFeature("word")),
                node.features.entrySet().stream()
                    .filter(feature ->
                        !HIDDEN_FEATURES.contains(feature.getKey())
                            && !feature.getKey().startsWith("as-")
                            && !feature.getValue().isEmpty())
                    .map(Object::toString))
            .filter(part -> !part.isEmpty())
            .collect(Collectors.joining(" "));
  }
}
