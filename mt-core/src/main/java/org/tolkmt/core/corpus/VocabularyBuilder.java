package org.tolkmt.core.corpus;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.tolkmt.api.text.Vocabulary;

/// Counts words, and assigns ids in order of first occurrence. Not thread-safe.
public final class VocabularyBuilder {
  private final List<String> words = new ArrayList<>();
  private final Object2IntOpenHashMap<String> ids = new Object2IntOpenHashMap<>();
  private final IntArrayList counts = new IntArrayList();

  /// Adds `count` occurrences of `word`, and returns its id.
  public int add(String word, int count) {
    int id = ids.getOrDefault(word, words.size());
    if (id == words.size()) {
      ids.put(word, id);
      words.add(word);
      counts.add(0);
    }
    counts.elements()[id] += count;
    return id;
  }

  /// Returns an unmodifiable view of the words, indexed by id.
  public List<String> getWords() {
    return Collections.unmodifiableList(words);
  }

  int[] addAll(List<String> sentence) {
    int[] encoded = new int[sentence.size()];
    for (int i = 0; i < encoded.length; i++) {
      encoded[i] = add(sentence.get(i), 1);
    }
    return encoded;
  }

  /// Adds the counts of `other`, and returns the mapping from its ids to this builder's ids.
  int[] merge(VocabularyBuilder other) {
    int[] newIds = new int[other.words.size()];
    Arrays.setAll(newIds, id -> add(other.words.get(id), other.counts.getInt(id)));
    return newIds;
  }

  /// Returns a vocabulary sorted by descending count, with ties in lexicographic order.
  public Vocabulary buildByFrequency() {
    int[] order = IntStream.range(0, words.size()).toArray();
    IntArrays.quickSort(
        order,
        (a, b) -> {
          int byCount = Integer.compare(counts.getInt(b), counts.getInt(a));
          return byCount != 0 ? byCount : words.get(a).compareTo(words.get(b));
        });
    return new HeapVocabulary(Arrays.stream(order).mapToObj(words::get).toList());
  }

  /// Returns the mapping from this builder's ids to those of `vocabulary`.
  int[] mapToIds(Vocabulary vocabulary) {
    return words.stream().mapToInt(vocabulary::id).toArray();
  }

  /// Returns the count of `word`, which must have been added.
  public int getCount(String word) {
    return counts.getInt(ids.getInt(word));
  }
}
