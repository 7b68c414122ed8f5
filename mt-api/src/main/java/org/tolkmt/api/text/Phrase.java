package org.tolkmt.api.text;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// An immutable token sequence with word ids and surface forms. An out-of-vocabulary token has the
/// id [Vocabulary#UNKNOWN], and keeps its surface form.
public final class Phrase {
  private final Vocabulary vocabulary;
  private final int[] ids;
  private final @Nullable List<String> surfaceForms;

  private Phrase(Vocabulary vocabulary, int[] ids, @Nullable List<String> surfaceForms) {
    this.vocabulary = vocabulary;
    this.ids = ids;
    this.surfaceForms = surfaceForms;
  }

  /// Returns the phrase of `ids`, which must all be in `vocabulary`. The array is not copied, and
  /// must not be modified afterwards.
  public static Phrase of(Vocabulary vocabulary, int[] ids) {
    return new Phrase(vocabulary, ids, null);
  }

  /// Returns the phrase of `words`, which need not be in `vocabulary`.
  public static Phrase of(Vocabulary vocabulary, List<String> words) {
    List<String> surfaceForms = List.copyOf(words);
    int[] ids = new int[surfaceForms.size()];
    Arrays.setAll(ids, i -> vocabulary.id(surfaceForms.get(i)));
    return new Phrase(vocabulary, ids, surfaceForms);
  }

  /// Returns the token count.
  public int length() {
    return ids.length;
  }

  /// Returns the word id of the token at the 0-based `index`, or [Vocabulary#UNKNOWN].
  public int id(int index) {
    return ids[index];
  }

  /// Returns the surface form of the token at the 0-based `index`.
  public String word(int index) {
    return surfaceForms == null ? vocabulary.word(ids[index]) : surfaceForms.get(index);
  }

  /// Returns whether any token is out of vocabulary.
  public boolean hasUnknownWord() {
    for (int id : ids) {
      if (id == Vocabulary.UNKNOWN) {
        return true;
      }
    }
    return false;
  }

  /// Returns the surface forms, in a new list.
  public List<String> words() {
    String[] words = new String[ids.length];
    Arrays.setAll(words, this::word);
    return Arrays.asList(words);
  }

  /// Returns the phrase of the tokens in `[start, end)`.
  public Phrase slice(int start, int end) {
    return new Phrase(
        vocabulary,
        Arrays.copyOfRange(ids, start, end),
        surfaceForms == null ? null : surfaceForms.subList(start, end));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof Phrase that) || !Arrays.equals(ids, that.ids)) {
      return false;
    }
    for (int i = 0; i < ids.length; i++) {
      if (ids[i] == Vocabulary.UNKNOWN && !word(i).equals(that.word(i))) {
        return false;
      }
    }
    return true;
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(ids);
  }

  @Override
  public String toString() {
    return String.join(" ", words());
  }
}
