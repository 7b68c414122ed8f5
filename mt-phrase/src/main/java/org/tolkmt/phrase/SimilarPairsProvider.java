package org.tolkmt.phrase;

import com.google.auto.service.AutoService;
import java.nio.file.Path;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.Context;
import org.tolkmt.api.Setting;
import org.tolkmt.api.Spec;
import org.tolkmt.api.align.AlignedCorpus;
import org.tolkmt.api.decode.Feature;
import org.tolkmt.api.decode.FeatureProvider;
import org.tolkmt.api.decode.FeatureProvider.Needs;
import org.tolkmt.api.decode.PhraseFeature;
import org.tolkmt.api.decode.PhrasePair;
import org.tolkmt.api.decode.Scores;
import org.tolkmt.api.phrase.PhraseExtractor;
import org.tolkmt.core.corpus.PhraseHash;
import org.tolkmt.core.store.ByteReader;
import org.tolkmt.core.store.ByteWriter;
import org.tolkmt.core.store.FileFormat;
import org.tolkmt.core.store.KeyedRecords;
import org.tolkmt.core.store.SectionWriter;
import org.tolkmt.phrase.shuffle.HashPartitionWriter;
import org.tolkmt.phrase.table.Extraction;
import org.tolkmt.phrase.table.PairRecords;
import org.tolkmt.phrase.table.PhraseTable;

/// A provenance feature for domain adaptation (Chiang, DeNeefe and Pust 2011): the fraction of a
/// phrase pair's occurrences in the sentences most similar to the development set.
@AutoService(FeatureProvider.class)
public final class SimilarPairsProvider extends AbstractComponent implements FeatureProvider {
  private static final FileFormat FORMAT = new FileFormat("pair counts", 1);
  private static final String FILE = "counts.bin";

  private final Setting<Spec> extractor =
      component("extractor", PhraseExtractor.class, "consistent", "the phrase extraction method");

  public SimilarPairsProvider() {
    super(
        "similar-pairs",
        "favours phrase pairs from the sentences most similar to the development set");
  }

  @Override
  public boolean isDistributed() {
    return true;
  }

  @Override
  public Needs needs() {
    return Needs.SIMILAR_PAIRS;
  }

  @Override
  public void train(TrainingData data, Path directory, Context context) {
    AlignedCorpus corpus = data.alignedCorpus();
    PhraseExtractor pairs = context.registry().get(PhraseExtractor.class, extractor.get());
    try (Extraction byPair =
            Extraction.run(
                "Finding similar phrase pairs",
                corpus,
                pairs,
                Extraction.createLayout(1, corpus, directory),
                context,
                writers -> createVisitor(writers.get(0)));
        SectionWriter out = FORMAT.create(directory.resolve(FILE))) {
      PairRecords.write(
          "Counting similar phrase pairs",
          byPair,
          out,
          directory,
          (occurrences, first, end, record) -> record.putVarLong(end - first));
      out.finish();
    }
  }

  private static Extraction.Visitor createVisitor(HashPartitionWriter writer) {
    ByteWriter emptyPayload = new ByteWriter();
    return pair ->
        (sourceStart, sourceEnd, targetStart, targetEnd) ->
            writer.write(
                PhraseHash.ofPair(
                    PhraseHash.of(pair.source(), sourceStart, sourceEnd),
                    PhraseHash.of(pair.target(), targetStart, targetEnd)),
                0,
                emptyPayload);
  }

  @Override
  public Feature load(Stored stored) {
    return new ProvenanceFeature(
        new KeyedRecords(FORMAT.open(stored.folder().resolve(FILE), stored.arena()), 0));
  }

  /// Scores `ln((inDomainCount + 0.5) / (totalCount + 1))`.
  private record ProvenanceFeature(KeyedRecords counts) implements PhraseFeature {
    @Override
    public float[] initialWeights() {
      return new float[] {0.1f};
    }

    @Override
    public void score(PhrasePair pair, Scores out) {
      float totalCount = PhraseTable.getExtractionCount(pair);
      if (totalCount > 0) {
        ByteReader inDomainRecord =
            counts.find(
                PhraseHash.ofPair(PhraseHash.of(pair.source()), PhraseHash.of(pair.target())));
        out.add(
            0,
            (float)
                Math.log(
                    ((inDomainRecord == null ? 0 : inDomainRecord.getVarLong()) + 0.5)
                        / (totalCount + 1)));
      }
    }
  }
}
