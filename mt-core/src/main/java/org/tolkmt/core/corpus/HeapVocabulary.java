package org.tolkmt.core.corpus;

import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.List;
import org.tolkmt.api.text.Vocabulary;

/// A vocabulary on the heap.
public final class HeapVocabulary implements Vocabulary {
  private final List<String> words;
  private final Object2IntOpenHashMap<String> ids;

  /// Assigns ids in the order of `words`, which must be distinct.
  public HeapVocabulary(List<String> words) {
    this.words = List.copyOf(words);
    ids = new Object2IntOpenHashMap<>(words.size());
    ids.defaultReturnValue(UNKNOWN);
    this.words.forEach(word -> ids.put(word, ids.size()));
  }

  @Override
  public int size() {
    return words.size();
  }

  @Override
  public int id(String word) {
    return ids.getInt(word);
  }

  @Override
  public String word(int id) {
    return words.get(id);
  }
}
