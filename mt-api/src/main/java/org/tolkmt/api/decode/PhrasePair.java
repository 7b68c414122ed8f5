package org.tolkmt.api.decode;

import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.align.Link;
import org.tolkmt.api.text.Phrase;

/// A source phrase and one translation of it. The decoder shares pairs between threads.
public final class PhrasePair {
  private static final Object[] EMPTY_CACHE = {};

  private final @Nullable OptionSource origin;
  private final Phrase source;
  private final Phrase target;
  private final int[] links;
  private final float[] scores;

  /// Alternating functions and their results. A race can lose an entry, which is then recomputed.
  private volatile Object[] cache = EMPTY_CACHE;

  /// Creates a pair. The arrays are not copied, and must not be modified afterwards.
  ///
  /// @param origin the option source that proposed the pair, or null for a copied unknown word
  /// @param source the source phrase
  /// @param target the target phrase
  /// @param links the word alignment as [Link]s, with positions relative to the phrases
  /// @param scores values of the origin's choice, which it reads with [#score] when scoring the
  ///   pair
  public PhrasePair(
      @Nullable OptionSource origin, Phrase source, Phrase target, int[] links, float[] scores) {
    this.origin = origin;
    this.source = source;
    this.target = target;
    this.links = links;
    this.scores = scores;
  }

  /// Returns the option source that proposed this pair, or null for a copied unknown word.
  public @Nullable OptionSource origin() {
    return origin;
  }

  /// Returns the source phrase.
  public Phrase source() {
    return source;
  }

  /// Returns the target phrase.
  public Phrase target() {
    return target;
  }

  /// Returns a copy of the word alignment as [Link]s, with positions relative to the phrases.
  public int[] links() {
    return links.clone();
  }

  /// Returns the constructor's `scores[index]`, whose meaning only the [#origin()] defines.
  public float score(int index) {
    return scores[index];
  }

  /// Returns `function.apply(this)`, cached in this pair. The cache key is the identity of
  /// `function`, so keep it in a field of the feature. Concurrent calls may compute the value more
  /// than once.
  @SuppressWarnings({
    "unchecked",
    "ReferenceEquality"
  }) // Each value is stored after the function that computed it.
  public <T> T getCachedValue(Function<PhrasePair, T> function) {
    Object[] entries = cache;
    for (int i = 0; i < entries.length; i += 2) {
      if (entries[i] == function) {
        return (T) entries[i + 1];
      }
    }
    T value = function.apply(this);
    Object[] extended = Arrays.copyOf(entries, entries.length + 2);
    extended[entries.length] = function;
    extended[entries.length + 1] = value;
    cache = extended;
    return value;
  }

  @Override
  public String toString() {
    return source + " -> " + target;
  }
}
