package org.tolkmt.phrase;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tolkmt.api.text.Phrase;
import org.tolkmt.api.text.Vocabulary;
import org.tolkmt.core.corpus.HeapVocabulary;
import org.tolkmt.core.corpus.PhraseHash;
import org.tolkmt.core.store.ByteWriter;
import org.tolkmt.core.store.KeyedRecords;
import org.tolkmt.core.store.SectionWriter;
import org.tolkmt.phrase.shuffle.HashPartitionWriter;
import org.tolkmt.phrase.shuffle.Shuffle;
import org.tolkmt.phrase.shuffle.SortedRecords;
import org.tolkmt.phrase.table.PhraseTable;
import org.tolkmt.phrase.table.TableEntry;

class LargeTableTest {
  private static final int PHRASE_COUNT = 2300;
  private static final int FILLER_BYTES = 1_000_000;

  /// A 1 MB filler record follows each phrase's record, so the last offsets exceed 2 GiB.
  @Test
  void aTableAboveTwoGibibytesFindsEveryPhrase(@TempDir Path directory) throws IOException {
    Vocabulary words =
        new HeapVocabulary(IntStream.range(0, PHRASE_COUNT).mapToObj(Integer::toString).toList());
    Path file = directory.resolve("table.bin");
    ByteWriter filler = new ByteWriter();
    filler.grow(FILLER_BYTES);
    try (Shuffle shuffle = new Shuffle(directory, 1L << 24);
        SectionWriter out = PhraseTable.FORMAT.create(file)) {
      HashPartitionWriter writer = shuffle.newWriter();
      for (int word = 0; word < PHRASE_COUNT; word++) {
        writer.write(PhraseHash.of(new int[] {word}, 0, 1), 0, new ByteWriter().putInt(word));
      }
      shuffle.writeTable(
          out,
          1,
          partition -> {
            SortedRecords phrases = shuffle.read(partition);
            KeyedRecords.Batch batch = new KeyedRecords.Batch();
            for (int k = 0; k < phrases.size(); k++) {
              batch.add(phrases.key(k), buildRecord(phrases.payload(k).getInt()));
              batch.add(phrases.key(k) + 1, filler);
            }
            return batch;
          });
      out.putInts(1, 1).endSection().finish();
    }
    assertThat(Files.size(file)).isGreaterThan(1L << 31);

    PhraseTable table = new PhraseTable(file, Arena.ofAuto(), words, 1);
    for (int word = 0; word < PHRASE_COUNT; word++) {
      List<Integer> translations = new ArrayList<>();
      table.translate(
          Phrase.of(words, new int[] {word}), pair -> translations.add(pair.target().id(0)));
      assertThat(translations).containsExactly(PHRASE_COUNT - 1 - word);
    }
  }

  private static ByteWriter buildRecord(int word) {
    ByteWriter record = new ByteWriter();
    TableEntry.writeSource(record, new int[] {word}, 0, 1);
    TableEntry entry = new TableEntry(1);
    entry.setSpans(new int[] {PHRASE_COUNT - 1 - word}, new int[0], 0, 1, 0, 1);
    entry.write(record.putVarLong(1));
    return record;
  }
}
