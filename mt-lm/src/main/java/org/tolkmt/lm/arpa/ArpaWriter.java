package org.tolkmt.lm.arpa;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.tolkmt.api.Context;
import org.tolkmt.core.io.ChunkedFile;
import org.tolkmt.core.io.Decimals;
import org.tolkmt.core.store.ByteWriter;
import org.tolkmt.core.store.MappedInts;
import org.tolkmt.lm.ngram.ArpaWords;
import org.tolkmt.lm.ngram.Block;
import org.tolkmt.lm.ngram.Block.Column;
import org.tolkmt.lm.ngram.ModelVocabulary;
import org.tolkmt.lm.ngram.Ngrams;

/// Writes [Ngrams] as an ARPA file in parallel, with one chunk per level of each block.
public final class ArpaWriter {
  private static final int PRECISION = 7;

  private final Ngrams ngrams;
  private final MappedInts backoffs;
  private final byte[][] surfaceForms;

  private ArpaWriter(Ngrams ngrams, int threads) {
    this.ngrams = ngrams;
    backoffs = ngrams.collectBackoffs(threads);
    surfaceForms = new byte[ngrams.vocabulary().size()][];
    Arrays.setAll(
        surfaceForms, id -> ArpaWords.format(id, ngrams.vocabulary().words()).getBytes(UTF_8));
  }

  public static void write(Ngrams ngrams, Path file, Context context) {
    ArpaWriter writer = new ArpaWriter(ngrams, context.threads());
    List<Consumer<ChunkedFile.Chunk>> chunkWriters = new ArrayList<>();
    chunkWriters.add(writer::writeHeader);
    chunkWriters.add(writer::writeUnigrams);
    for (int order = 2; order <= ngrams.order(); order++) {
      int n = order;
      chunkWriters.add(chunk -> writeLine("\n\\" + n + "-grams:", chunk));
      ngrams.blocks().forEach(block -> chunkWriters.add(chunk -> writer.write(block, n, chunk)));
    }
    chunkWriters.add(chunk -> writeLine("\n\\end\\", chunk));
    ChunkedFile.write(
        file,
        chunkWriters.size(),
        context,
        (chunk, index) -> chunkWriters.get(index).accept(chunk));
  }

  private void writeHeader(ChunkedFile.Chunk chunk) {
    if (!ngrams.vocabulary().tokenizer().equals(ModelVocabulary.WHITE_SPACE)) {
      writeLine(ArpaWords.TOKENIZER_COMMENT + ngrams.vocabulary().tokenizer(), chunk);
    }
    writeLine("\\data\\", chunk);
    for (int n = 1; n <= ngrams.order(); n++) {
      writeLine("ngram " + n + "=" + ngrams.size(n), chunk);
    }
  }

  private void writeUnigrams(ChunkedFile.Chunk chunk) {
    writeLine("\n\\1-grams:", chunk);
    BackoffFormatter backoffFormatter = new BackoffFormatter();
    ByteWriter noContext = new ByteWriter().putByte('\t');
    for (int word = 0; word < surfaceForms.length; word++) {
      writeNgram(
          1,
          noContext,
          word,
          ngrams.unigrams()[word],
          backoffFormatter.format(ngrams.order() > 1 ? backoffs.getFloat(word) : 0),
          chunk);
    }
  }

  private void write(Block block, int n, ChunkedFile.Chunk chunk) {
    int[] first = block.getInts(n, Column.FIRST_NGRAM);
    int[] words = block.getInts(n, Column.WORD);
    float[] probabilities = block.getFloats(n, Column.LOG10_PROBABILITY);
    // A separate loop lets the cache misses of these random reads overlap.
    float[] ownBackoffs = new float[words.length];
    int[] ranks = n < ngrams.order() ? block.getInts(n, Column.RANK) : new int[0];
    for (int ngram = 0; ngram < ranks.length; ngram++) {
      ownBackoffs[ngram] = backoffs.getFloat(ngrams.getIndex(n, words[ngram], ranks[ngram]));
    }
    ByteWriter contextText = new ByteWriter();
    BackoffFormatter backoffFormatter = new BackoffFormatter();
    block.forEachContext(
        n,
        (contextWords, context) -> {
          contextText.clear().putByte('\t');
          for (int word : contextWords) {
            contextText.putBytes(surfaceForms[word]).putByte(' ');
          }
          for (int ngram = first[context]; ngram < first[context + 1]; ngram++) {
            writeNgram(
                n,
                contextText,
                words[ngram],
                probabilities[ngram],
                backoffFormatter.format(ownBackoffs[ngram]),
                chunk);
          }
        });
  }

  private void writeNgram(
      int n,
      ByteWriter context,
      int word,
      float probability,
      ByteWriter backoff,
      ChunkedFile.Chunk chunk) {
    ByteWriter out = chunk.getBuffer();
    Decimals.write(probability, PRECISION, out);
    out.putAll(context).putBytes(surfaceForms[word]);
    if (n < ngrams.order()) {
      out.putAll(backoff);
    }
    chunk.endLine();
  }

  /// Formats back-off weights, and caches the last: most n-grams are singletons, and have the same
  /// weight as the previous n-gram.
  private static final class BackoffFormatter {
    private final ByteWriter field = new ByteWriter();
    private float last = Float.NaN;

    ByteWriter format(float log10) {
      if (log10 != last) {
        last = log10;
        Decimals.write(log10, PRECISION, field.clear().putByte('\t'));
      }
      return field;
    }
  }

  private static void writeLine(String text, ChunkedFile.Chunk chunk) {
    chunk.getBuffer().putBytes(text.getBytes(UTF_8));
    chunk.endLine();
  }
}
