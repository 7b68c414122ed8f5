package org.tolkmt.core.io;

import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.IntFunction;

/// An immutable list of lines, which may be backed by a file.
public final class Lines extends AbstractList<String> implements RandomAccess {
  private final int size;
  private final IntFunction<String> lines;

  Lines(int size, IntFunction<String> lines) {
    this.size = size;
    this.lines = lines;
  }

  /// Returns `lines` if it is a [Lines], and otherwise an immutable copy.
  public static List<String> copyOf(List<String> lines) {
    return lines instanceof Lines ? lines : List.copyOf(lines);
  }

  /// Returns a view of the elements of `lines` at `indices`. `lines` must not change.
  public static List<String> select(List<String> lines, int[] indices) {
    return new Lines(indices.length, index -> lines.get(indices[index]));
  }

  /// Returns a view of the concatenation of `lists`, which must not change.
  public static List<String> concatenate(List<List<String>> lists) {
    List<List<String>> parts = List.copyOf(lists);
    return new Lines(
        parts.stream().map(List::size).reduce(0, Math::addExact),
        index -> {
          int part = 0;
          int offset = index;
          for (; offset >= parts.get(part).size(); part++) {
            offset -= parts.get(part).size();
          }
          return parts.get(part).get(offset);
        });
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public String get(int index) {
    return lines.apply(Objects.checkIndex(index, size));
  }
}
