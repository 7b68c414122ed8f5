package org.tolkmt.lm;

import org.tolkmt.api.lm.LanguageModel;
import org.tolkmt.core.Shards;
import org.tolkmt.core.store.ByteReader;
import org.tolkmt.core.store.FileFormat;
import org.tolkmt.core.store.Section;
import org.tolkmt.core.store.SectionFile;
import org.tolkmt.lm.layout.NgramPage;
import org.tolkmt.lm.layout.Quantizer;
import org.tolkmt.lm.ngram.NgramVisitor;
import org.tolkmt.lm.ngram.Ngrams;

/// The compact layout, with 8-bit quantization. The n-grams of each order are stored in
/// [NgramPage]s, sorted by n-gram index (see [Ngrams]), and a state is such an index. Unigrams are
/// not quantized.
final class CompactModel extends NgramModel {
  private static final int PAGES = 0;
  private static final int FIRST_KEYS = 1;
  private static final int PAGE_STARTS = 2;
  private static final int CODEBOOKS = 3;
  private static final int UNIGRAMS = 4;
  private static final int UNIGRAM_BACKOFFS = 5;
  private static final int COMMON_SECTIONS = 6;

  static final FileFormat FORMAT = new FileFormat("compact language model", 1);

  private static final int EMPTY = -1;

  private final Tables tables;

  /// By order, the index of the first n-gram. `firstPages` has the index of the first page.
  private final long[] firstIndices;

  private final int[] firstPages;

  /// The mapped sections of the file.
  ///
  /// @param firstKeys each page's first key
  /// @param pageStarts the byte offset of each page in `pages`, then the end offset of the last
  /// @param codebooks for each order from 2, the quantization codebook of the probabilities, then
  ///   that of the back-off weights
  private record Tables(
      Section pages,
      Section firstKeys,
      Section pageStarts,
      Section codebooks,
      Section unigrams,
      Section unigramBackoffs) {}

  CompactModel(SectionFile file) {
    super(file, COMMON_SECTIONS);
    tables =
        new Tables(
            file.getSection(PAGES),
            file.getSection(FIRST_KEYS),
            file.getSection(PAGE_STARTS),
            file.getSection(CODEBOOKS),
            file.getSection(UNIGRAMS),
            file.getSection(UNIGRAM_BACKOFFS));
    firstIndices = new long[order() + 2];
    firstPages = new int[order() + 2];
    for (int n = 1; n <= order(); n++) {
      firstIndices[n + 1] = firstIndices[n] + size(n);
      firstPages[n + 1] =
          n == 1 ? 0 : firstPages[n] + new Shards(size(n), NgramPage.SIZE).getCount();
    }
  }

  @Override
  public int emptyState() {
    return EMPTY;
  }

  @Override
  public long step(int state, int word) {
    int length = 0;
    while (state >= firstIndices[length + 1]) {
      length++;
    }
    float backoff = 0;
    for (int context = (int) (state - firstIndices[length]); length > 0; length--) {
      long step = findNgram(length + 1, context, word);
      if (LanguageModel.state(step) != EMPTY) {
        return LanguageModel.packStep(
            backoff + LanguageModel.log10(step), LanguageModel.state(step));
      }
      if (length == 1) {
        backoff += tables.unigramBackoffs.getFloat(context);
      } else {
        NgramPage ngram = readNgram(length, context);
        backoff += decodeBackoff(length, ngram);
        context = ngram.suffix;
      }
    }
    return LanguageModel.packStep(
        backoff + tables.unigrams.getFloat(word), order() > 1 ? word : EMPTY);
  }

  /// Returns the packed step of an n-gram, with the state [#EMPTY] if the n-gram is absent.
  private long findNgram(int n, int context, int word) {
    long key = NgramPage.key(word, context);
    int page = firstPages[n] - 1;
    for (int last = firstPages[n + 1] - 1; page < last; ) {
      int middle = (page + last + 1) >>> 1;
      if (tables.firstKeys.getLong(middle) <= key) {
        page = middle;
      } else {
        last = middle - 1;
      }
    }
    if (page >= firstPages[n]) {
      NgramPage ngram = new NgramPage(tables.firstKeys.getLong(page), n < order());
      ByteReader bytes = openPage(page);
      for (int index = (page - firstPages[n]) * NgramPage.SIZE;
          bytes.hasRemaining() && ngram.key <= key;
          index++) {
        ngram.read(bytes);
        if (ngram.key == key) {
          return LanguageModel.packStep(
              decodeProbability(n, ngram),
              (int) (n < order() ? firstIndices[n] + index : firstIndices[n - 1] + ngram.suffix));
        }
      }
    }
    return LanguageModel.packStep(0, EMPTY);
  }

  private NgramPage readNgram(int n, int index) {
    int page = firstPages[n] + index / NgramPage.SIZE;
    NgramPage ngram = new NgramPage(tables.firstKeys.getLong(page), n < order());
    ByteReader bytes = openPage(page);
    for (int remaining = index % NgramPage.SIZE; remaining >= 0; remaining--) {
      ngram.read(bytes);
    }
    return ngram;
  }

  private ByteReader openPage(int page) {
    long start = tables.pageStarts.getLong(page);
    return new ByteReader(
        tables.pages.getBytes(start, (int) (tables.pageStarts.getLong(page + 1L) - start)));
  }

  private float decodeProbability(int n, NgramPage ngram) {
    return tables.codebooks.getFloat((2L * n - 4) * Quantizer.CODE_COUNT + ngram.probability);
  }

  private float decodeBackoff(int n, NgramPage ngram) {
    return n == order()
        ? 0
        : tables.codebooks.getFloat((2L * n - 3) * Quantizer.CODE_COUNT + ngram.backoff);
  }

  @Override
  void forEachNgram(int partition, NgramVisitor visitor) {
    int[] words = new int[order()];
    for (int word = partition; word < vocabulary().size(); word += PARTITION_COUNT) {
      words[0] = word;
      visitor.visit(
          words,
          1,
          tables.unigrams.getFloat(word),
          order() > 1 ? tables.unigramBackoffs.getFloat(word) : 0);
    }
    for (int n = 2; n <= order(); n++) {
      for (long index = (long) size(n) * partition / PARTITION_COUNT;
          index < (long) size(n) * (partition + 1) / PARTITION_COUNT;
          index++) {
        NgramPage ngram = readNgram(n, (int) index);
        NgramPage prefix = ngram;
        for (int length = n; length > 1; length--) {
          words[length - 1] = prefix.word();
          words[0] = prefix.context();
          prefix = length > 2 ? readNgram(length - 1, prefix.context()) : prefix;
        }
        visitor.visit(words, n, decodeProbability(n, ngram), decodeBackoff(n, ngram));
      }
    }
  }
}
