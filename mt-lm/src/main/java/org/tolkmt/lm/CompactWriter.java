package org.tolkmt.lm;

import it.unimi.dsi.fastutil.floats.FloatArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.file.Path;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.tolkmt.api.Context;
import org.tolkmt.api.Progress;
import org.tolkmt.api.TolkException;
import org.tolkmt.core.Parallel;
import org.tolkmt.core.Shards;
import org.tolkmt.core.store.ByteWriter;
import org.tolkmt.core.store.MappedInts;
import org.tolkmt.core.store.SectionWriter;
import org.tolkmt.lm.layout.NgramPage;
import org.tolkmt.lm.layout.Quantizer;
import org.tolkmt.lm.ngram.Block;
import org.tolkmt.lm.ngram.Block.Column;
import org.tolkmt.lm.ngram.Ngrams;

/// Writes [Ngrams] as a [CompactModel], one order at a time.
final class CompactWriter {
  private static final int WORD = 0;
  private static final int CONTEXT = 1;
  private static final int SUFFIX = 2;
  private static final int PROBABILITY = 3;
  private static final int FIELD_COUNT = 4;

  private final Ngrams ngrams;
  private final MappedInts backoffs;

  /// The n-grams of the current order, sorted by index, as rows of [#FIELD_COUNT] `int`s.
  private final MappedInts rows;

  private final LongArrayList firstKeys = new LongArrayList();
  private final LongArrayList pageStarts = LongArrayList.of(0);
  private final FloatArrayList codebooks = new FloatArrayList();

  private CompactWriter(Ngrams ngrams, int threads) {
    this.ngrams = ngrams;
    backoffs = ngrams.collectBackoffs(threads);
    rows =
        ngrams
            .spill()
            .map(
                (long) FIELD_COUNT
                    * IntStream.rangeClosed(1, ngrams.order())
                        .map(ngrams::size)
                        .max()
                        .orElseThrow());
  }

  static void write(Ngrams ngrams, Path file, Context context) {
    if (ngrams.getFirstIndex(ngrams.order()) > Integer.MAX_VALUE) {
      throw new TolkException(
          "the compact layout has a limit of 2,147 million contexts; prune the model");
    }
    CompactWriter writer = new CompactWriter(ngrams, context.threads());
    try (SectionWriter out = CompactModel.FORMAT.create(file);
        Progress.Task task =
            context.progress().start("Writing the language model", ngrams.order() - 1L)) {
      for (int order = 2; order <= ngrams.order(); order++) {
        int n = order;
        Parallel.forEach(
            context.threads(),
            ngrams.blocks().size(),
            b -> writer.scatterRows(ngrams.blocks().get(b), n));
        writer.writePages(n, out);
        task.advance(1);
      }
      writer.writeTables(out.endSection());
      NgramModel.writeCommonSections(ngrams, out);
    }
  }

  private void scatterRows(Block block, int n) {
    int[] first = block.getInts(n, Column.FIRST_NGRAM);
    int[] words = block.getInts(n, Column.WORD);
    int[] ranks = block.getInts(n, Column.RANK);
    int[] suffixes = block.getInts(n, Column.SUFFIX);
    int[] probabilities = block.getInts(n, Column.LOG10_PROBABILITY);
    int[] lowerOrderRanks = n == 2 ? new int[0] : block.getInts(n - 1, Column.RANK);
    for (int context = 0; context + 1 < first.length; context++) {
      for (int ngram = first[context]; ngram < first[context + 1]; ngram++) {
        long row =
            FIELD_COUNT
                * (ngrams.getIndex(n, words[ngram], ranks[ngram]) - ngrams.getFirstIndex(n));
        long suffix =
            ngrams.getIndex(n - 1, words[ngram], n == 2 ? 0 : lowerOrderRanks[suffixes[ngram]]);
        rows.set(row + WORD, words[ngram]);
        rows.set(
            row + CONTEXT,
            (int) (ngrams.getFirstContextIndex(block, n) + context - ngrams.getFirstIndex(n - 1)));
        rows.set(row + SUFFIX, (int) (suffix - ngrams.getFirstIndex(n - 1)));
        rows.set(row + PROBABILITY, probabilities[ngram]);
      }
    }
  }

  private void writePages(int n, SectionWriter out) {
    boolean hasBackoffs = n < ngrams.order();
    IntToDoubleFunction probability = i -> rows.getFloat((long) FIELD_COUNT * i + PROBABILITY);
    IntToDoubleFunction backoff =
        i -> hasBackoffs ? backoffs.getFloat(ngrams.getFirstIndex(n) + i) : 0;
    Quantizer probabilityQuantizer = new Quantizer(ngrams.size(n), probability);
    Quantizer backoffQuantizer = new Quantizer(hasBackoffs ? ngrams.size(n) : 0, backoff);
    codebooks.addElements(codebooks.size(), probabilityQuantizer.codebook());
    codebooks.addElements(codebooks.size(), backoffQuantizer.codebook());
    Shards pages = new Shards(ngrams.size(n), NgramPage.SIZE);
    ByteWriter bytes = new ByteWriter();
    for (int p = 0; p < pages.getCount(); p++) {
      firstKeys.add(getKey(pages.getStart(p)));
      NgramPage page = new NgramPage(getKey(pages.getStart(p)), hasBackoffs);
      for (int i = pages.getStart(p); i < pages.getEnd(p); i++) {
        page.write(
            getKey(i),
            rows.get((long) FIELD_COUNT * i + SUFFIX),
            probabilityQuantizer.encode((float) probability.applyAsDouble(i)),
            backoffQuantizer.encode((float) backoff.applyAsDouble(i)),
            bytes);
      }
      out.putBytes(bytes.array(), 0, bytes.size());
      pageStarts.add(pageStarts.getLong(pageStarts.size() - 1) + bytes.size());
      bytes.clear();
    }
  }

  private long getKey(int ngram) {
    return NgramPage.key(
        rows.get((long) FIELD_COUNT * ngram + WORD),
        rows.get((long) FIELD_COUNT * ngram + CONTEXT));
  }

  private void writeTables(SectionWriter out) {
    firstKeys.forEach(out::putLong);
    out.endSection();
    pageStarts.forEach(out::putLong);
    out.endSection()
        .putFloats(codebooks.toFloatArray())
        .endSection()
        .putFloats(ngrams.unigrams())
        .endSection();
    for (int word = 0; ngrams.order() > 1 && word < ngrams.vocabulary().size(); word++) {
      out.putInts(backoffs.get(word));
    }
    out.endSection();
  }
}
