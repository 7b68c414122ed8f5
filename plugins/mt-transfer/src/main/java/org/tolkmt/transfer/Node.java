package org.tolkmt.transfer;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A mutable dependency tree node: a word with its features and dependents. Not thread-safe.
final class Node {
  /// The feature that holds the dependency relation to the head.
  static final String ROLE = "role";

  /// The node's source span is `[start, end)`, which is empty if a rule added the node.
  final int start;

  final int end;
  final Map<String, String> features = new LinkedHashMap<>();

  /// This node and its dependents, in surface order.
  private final List<Node> members = new ArrayList<>(List.of(this));

  private @Nullable Node head;

  Node(int start, int end) {
    this.start = start;
    this.end = end;
  }

  /// Returns the value of `feature`, or the empty string if it is unset.
  String getFeature(String feature) {
    return features.getOrDefault(feature, "");
  }

  Optional<Node> getHead() {
    return Optional.ofNullable(head);
  }

  List<Node> getDependents() {
    return members.stream().filter(member -> member != this).toList();
  }

  List<Node> getDependents(String role) {
    List<Node> dependents = new ArrayList<>();
    for (Node member : members) {
      if (member != this && member.getFeature(ROLE).equals(role)) {
        dependents.add(member);
      }
    }
    return dependents;
  }

  /// Detaches `dependent` from its head, and adds it with `role`: first if `prepend`, else last.
  void attach(Node dependent, String role, boolean prepend) {
    dependent.detach();
    dependent.head = this;
    dependent.features.put(ROLE, role);
    members.add(prepend ? 0 : members.size(), dependent);
  }

  void detach() {
    if (head != null) {
      head.members.remove(this);
      head = null;
    }
  }

  /// Stably sorts the members by `roles`, where `_` is this node and `*` is any unlisted role.
  void sortByRole(List<String> roles) {
    members.sort(
        Comparator.comparingInt(member ->
            member == this
                ? roles.indexOf("_")
                : roles.contains(member.getFeature(ROLE))
                    ? roles.indexOf(member.getFeature(ROLE))
                    : roles.indexOf("*")));
  }

  /// Returns the subtree's nodes in surface order.
  Stream<Node> streamInOrder() {
    return members.stream()
        .flatMap(member -> member == this ? Stream.of(this) : member.streamInOrder());
  }

  /// Adds the subtree to `nodes`, each head before its dependents.
  void collectPreOrder(List<Node> nodes) {
    nodes.add(this);
    getDependents().forEach(dependent -> dependent.collectPreOrder(nodes));
  }

  /// Returns whether `other` is this node or one of its descendants.
  boolean dominates(Node other) {
    return other == this || other.getHead().filter(this::dominates).isPresent();
  }
}
