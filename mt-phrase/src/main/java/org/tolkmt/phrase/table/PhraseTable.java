package org.tolkmt.phrase.table;

import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Consumer;
import org.tolkmt.api.decode.OptionSource;
import org.tolkmt.api.decode.PhraseFeature;
import org.tolkmt.api.decode.PhrasePair;
import org.tolkmt.api.decode.Scores;
import org.tolkmt.api.text.Phrase;
import org.tolkmt.api.text.Vocabulary;
import org.tolkmt.core.corpus.PhraseHash;
import org.tolkmt.core.store.ByteReader;
import org.tolkmt.core.store.FileFormat;
import org.tolkmt.core.store.KeyedRecords;
import org.tolkmt.core.store.Section;
import org.tolkmt.core.store.SectionFile;

/// A memory-mapped phrase table: a source of translation options, and the feature that scores them.
///
/// The file has [KeyedRecords] by source phrase, then the score count and the maximum source phrase
/// length. A record holds the source words, the source phrase count, and one [TableEntry] per
/// translation.
public final class PhraseTable implements PhraseFeature, OptionSource {
  private static final int RECORDS = 0;
  private static final int SHAPE = RECORDS + KeyedRecords.SECTION_COUNT;

  public static final FileFormat FORMAT = new FileFormat("phrase table", 1);

  private static final float INITIAL_WEIGHT = 0.2f;

  private final KeyedRecords records;
  private final int storedScoreCount;
  private final int scoreCount;
  private final int maxSourceLength;
  private final Vocabulary targetWords;

  /// Opens `file`. The feature uses at most the first `maxScores` scores of each entry.
  public PhraseTable(Path file, Arena arena, Vocabulary targetWords, int maxScores) {
    SectionFile sections = FORMAT.open(file, arena);
    records = new KeyedRecords(sections, RECORDS);
    Section shape = sections.getSection(SHAPE);
    storedScoreCount = shape.getInt(0);
    scoreCount = Math.min(storedScoreCount, maxScores);
    maxSourceLength = shape.getInt(1);
    this.targetWords = targetWords;
  }

  public KeyedRecords records() {
    return records;
  }

  public int storedScoreCount() {
    return storedScoreCount;
  }

  @Override
  public int maxSourceLength() {
    return maxSourceLength;
  }

  @Override
  public void translate(Phrase source, Consumer<PhrasePair> out) {
    ByteReader record = source.hasUnknownWord() ? null : records.find(PhraseHash.of(source));
    if (record == null || !matchesPhrase(TableEntry.readSource(record), source)) {
      return;
    }
    record.getVarLong();
    TableEntry entry = new TableEntry(storedScoreCount);
    while (record.hasRemaining()) {
      entry.read(record);
      out.accept(
          new PhrasePair(
              this,
              source,
              Phrase.of(targetWords, entry.target()),
              entry.links(),
              entry.toFloatScores()));
    }
  }

  private static boolean matchesPhrase(int[] ids, Phrase phrase) {
    boolean same = ids.length == phrase.length();
    for (int i = 0; same && i < ids.length; i++) {
      same = ids[i] == phrase.id(i);
    }
    return same;
  }

  @Override
  public float[] initialWeights() {
    float[] weights = new float[scoreCount];
    Arrays.fill(weights, INITIAL_WEIGHT);
    return weights;
  }

  @Override
  public void score(PhrasePair pair, Scores out) {
    if (pair.origin() == this) {
      for (int i = 0; i < scoreCount; i++) {
        out.add(i, pair.score(i));
      }
    }
  }

  @Override
  public float getCount(PhrasePair pair) {
    return getExtractionCount(pair);
  }

  /// Returns the extraction count of `pair`, or 0 if it is not from a phrase table with counts.
  public static float getExtractionCount(PhrasePair pair) {
    return pair.origin() instanceof PhraseTable table ? pair.score(table.storedScoreCount) : 0;
  }
}
