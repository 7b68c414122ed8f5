package org.tolkmt.phrase;

import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.Context;
import org.tolkmt.api.align.AlignedCorpus;
import org.tolkmt.api.phrase.PhraseExtractor;
import org.tolkmt.api.phrase.PhraseScorer;
import org.tolkmt.core.corpus.MosesText;
import org.tolkmt.core.io.TemporaryDirectory;
import org.tolkmt.core.store.ResourceArena;
import org.tolkmt.phrase.moses.EscapedVocabulary;
import org.tolkmt.phrase.moses.TableExporter;
import org.tolkmt.phrase.reordering.Corners;
import org.tolkmt.phrase.reordering.OrientationCounter;
import org.tolkmt.phrase.reordering.OrientationTable;
import org.tolkmt.phrase.table.PhraseTable;
import org.tolkmt.phrase.table.PhraseTableTrainer;

/// Runs phrase extraction and scoring on an aligned corpus, and writes Moses' text tables.
public final class MosesTables {
  private MosesTables() {}

  /// Writes `phraseTable` and, unless `reorderingTable` is null, an msd-bidirectional-fe reordering
  /// table. Only `|` is escaped, as a numeric character reference.
  public static void write(
      AlignedCorpus corpus,
      PhraseExtractor extractor,
      PhraseScorer scorer,
      Path phraseTable,
      @Nullable Path reorderingTable,
      Context context) {
    try (TemporaryDirectory temporaryDirectory = TemporaryDirectory.createBeside(phraseTable);
        Arena arena = new ResourceArena()) {
      Path phrases = temporaryDirectory.getPath().resolve("phrases.bin");
      PhraseTableTrainer.train(corpus, extractor, scorer, phrases, context);
      PhraseTable table =
          new PhraseTable(phrases, arena, corpus.target().vocabulary(), Integer.MAX_VALUE);
      EscapedVocabulary source =
          new EscapedVocabulary(corpus.source().vocabulary(), MosesText::escapeBars);
      EscapedVocabulary target =
          new EscapedVocabulary(corpus.target().vocabulary(), MosesText::escapeBars);
      try (TableExporter exporter =
          new TableExporter(
              List.of(table), source, target, temporaryDirectory.getPath(), context)) {
        exporter.writePhrases(phraseTable, table.storedScoreCount());
        if (reorderingTable != null) {
          Path orientations = temporaryDirectory.getPath().resolve("orientations.bin");
          OrientationCounter.count(corpus, extractor, Corners::ofLinks, orientations, context);
          exporter.writeOrientations(reorderingTable, new OrientationTable(orientations, arena));
        }
      }
    }
  }
}
