package org.tolkmt.core.corpus;

import static java.nio.charset.StandardCharsets.UTF_8;

import it.unimi.dsi.fastutil.HashCommon;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.text.Vocabulary;
import org.tolkmt.core.store.FileFormat;
import org.tolkmt.core.store.Section;
import org.tolkmt.core.store.SectionFile;
import org.tolkmt.core.store.SectionWriter;

/// A vocabulary in three file sections: the UTF-8 bytes of the words, their offsets, and a hash
/// table of ids with linear probing.
public final class MappedVocabulary implements Vocabulary {
  public static final int SECTION_COUNT = 3;

  private static final int TEXT = 0;
  private static final int STARTS = 1;
  private static final int SLOTS = 2;

  private static final FileFormat FORMAT = new FileFormat("vocabulary", 1);

  private final Section text;
  private final Section starts;
  private final Section slots;

  /// A cache of decoded words. The data race is benign: at worst, a word is decoded twice.
  private final @Nullable String[] decoded;

  /// Reads the vocabulary whose sections start at `firstIndex`.
  public MappedVocabulary(SectionFile file, int firstIndex) {
    text = file.getSection(firstIndex + TEXT);
    starts = file.getSection(firstIndex + STARTS);
    slots = file.getSection(firstIndex + SLOTS);
    decoded = new String[(int) (starts.getByteSize() / Long.BYTES) - 1];
  }

  /// Maps a standalone vocabulary file until `arena` closes.
  public static Vocabulary open(Path file, Arena arena) {
    return new MappedVocabulary(FORMAT.open(file, arena), 0);
  }

  /// Writes a standalone vocabulary file.
  public static void write(Vocabulary vocabulary, Path file) {
    try (SectionWriter out = FORMAT.create(file)) {
      write(vocabulary, out);
      out.finish();
    }
  }

  /// Writes the three sections.
  public static void write(Vocabulary vocabulary, SectionWriter out) {
    long[] starts = new long[vocabulary.size() + 1];
    int[] slots = new int[HashCommon.arraySize(vocabulary.size() + 1, 0.5f)];
    Arrays.fill(slots, UNKNOWN);
    for (int id = 0; id < vocabulary.size(); id++) {
      String word = vocabulary.word(id);
      byte[] bytes = word.getBytes(UTF_8);
      out.putBytes(bytes, 0, bytes.length);
      starts[id + 1] = starts[id] + bytes.length;
      int slot = hash(word);
      while (slots[slot & (slots.length - 1)] != UNKNOWN) {
        slot++;
      }
      slots[slot & (slots.length - 1)] = id;
    }
    out.endSection();
    Arrays.stream(starts).forEach(out::putLong);
    out.endSection().putInts(slots).endSection();
  }

  /// Part of the file format. It is stable, because Java specifies [String#hashCode].
  private static int hash(String word) {
    return (int) ((word.hashCode() * 0x9e3779b97f4a7c15L) >>> 32);
  }

  @Override
  public int size() {
    return decoded.length;
  }

  @Override
  public int id(String word) {
    long mask = slots.getByteSize() / Integer.BYTES - 1;
    for (int slot = hash(word); ; slot++) {
      int id = slots.getInt(slot & mask);
      if (id == UNKNOWN || word(id).equals(word)) {
        return id;
      }
    }
  }

  @Override
  public String word(int id) {
    String word = decoded[id];
    if (word == null) {
      long start = starts.getLong(id);
      word = new String(text.getBytes(start, (int) (starts.getLong(id + 1L) - start)), UTF_8);
      decoded[id] = word;
    }
    return word;
  }
}
