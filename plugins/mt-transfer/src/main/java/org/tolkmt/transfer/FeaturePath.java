package org.tolkmt.transfer;

import java.util.List;
import java.util.regex.Pattern;
import org.tolkmt.core.io.LineFormatException;

/// A path from a node to a feature or to dependents, such as `subj.gender`. The step `up` selects
/// the head.
record FeaturePath(List<String> steps, String last) {
  private static final Pattern SYNTAX = Pattern.compile("[\\p{L}\\d-]+(\\.[\\p{L}\\d-]+)*");

  static FeaturePath parse(String text) {
    if (!SYNTAX.matcher(text).matches()) {
      throw new LineFormatException(
          LineFormatException.quote(text) + " is not a feature, role or path such as subj.gender");
    }
    List<String> names = List.of(text.split("\\.", -1));
    return new FeaturePath(names.subList(0, names.size() - 1), names.get(names.size() - 1));
  }

  /// Returns the nodes that `steps` leads to from `origin`.
  List<Node> resolveOwners(Node origin) {
    List<Node> nodes = List.of(origin);
    for (String step : steps) {
      nodes = nodes.stream().flatMap(node -> followStep(node, step).stream()).toList();
    }
    return nodes;
  }

  /// Returns the nodes that `steps` and then `last` lead to from `origin`.
  List<Node> resolveNodes(Node origin) {
    return steps.isEmpty()
        ? followStep(origin, last)
        : resolveOwners(origin).stream().flatMap(node -> followStep(node, last).stream()).toList();
  }

  /// Returns the feature `last` of the first owner, or the empty string.
  String getValue(Node origin) {
    List<Node> owners = resolveOwners(origin);
    return owners.isEmpty() ? "" : owners.get(0).getFeature(last);
  }

  private static List<Node> followStep(Node origin, String name) {
    return name.equals("up") ? origin.getHead().stream().toList() : origin.getDependents(name);
  }
}
