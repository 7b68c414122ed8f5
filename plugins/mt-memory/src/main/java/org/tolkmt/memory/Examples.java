package org.tolkmt.memory;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tolkmt.api.Context;
import org.tolkmt.api.align.AlignedCorpus;
import org.tolkmt.api.align.SentencePair;
import org.tolkmt.api.text.Corpus;
import org.tolkmt.api.text.Vocabulary;
import org.tolkmt.core.corpus.IntRows;
import org.tolkmt.core.store.FileFormat;
import org.tolkmt.core.store.Section;
import org.tolkmt.core.store.SectionFile;
import org.tolkmt.core.store.SectionWriter;

/// The training pairs, sorted by source length, and an inverted index from source words to example
/// ids. The file holds four [IntRows]: sources, targets, alignments and the index.
public final class Examples {
  private static final int SOURCES = 0;
  private static final int TARGETS = SOURCES + IntRows.SECTION_COUNT;
  private static final int ALIGNMENTS = TARGETS + IntRows.SECTION_COUNT;
  private static final int INDEX = ALIGNMENTS + IntRows.SECTION_COUNT;

  private static final FileFormat FORMAT = new FileFormat("example base", 1);

  private final IntRows sources;
  private final IntRows targets;
  private final IntRows alignments;
  private final IntRows invertedIndex;
  private final Section postings;

  /// A posting list: the ids of the examples that contain a word, in ascending order.
  record Postings(Section values, int start, int size) {
    int get(int k) {
      return values.getInt((long) start + k);
    }

    /// Returns the postings with ids in `[from, to)`.
    Postings restrictToRange(int from, int to) {
      int first = binarySearch(size, k -> get(k) >= from);
      return new Postings(values, start + first, binarySearch(size, k -> get(k) >= to) - first);
    }
  }

  Examples(Path file, Arena arena) {
    SectionFile sections = FORMAT.open(file, arena);
    sources = IntRows.map(sections, SOURCES);
    targets = IntRows.map(sections, TARGETS);
    alignments = IntRows.map(sections, ALIGNMENTS);
    invertedIndex = IntRows.map(sections, INDEX);
    postings = sections.getSection(INDEX + IntRows.VALUES);
  }

  static void write(AlignedCorpus corpus, Path file, Context context) {
    Corpus source = corpus.source();
    int[] order = IntStream.range(0, corpus.size()).toArray();
    IntArrays.stableSort(order, (a, b) -> Integer.compare(source.length(a), source.length(b)));
    List<IntArrayList> postingLists =
        Stream.generate(IntArrayList::new).limit(source.vocabulary().size()).toList();
    for (int example = 0; example < order.length; example++) {
      for (int word : source.sentence(order[example])) {
        if (postingLists.get(word).isEmpty() || postingLists.get(word).topInt() != example) {
          postingLists.get(word).add(example);
        }
      }
    }
    try (SectionWriter out = FORMAT.create(file)) {
      IntRows.of(order.length, context, k -> source.sentence(order[k])).write(out);
      IntRows.of(order.length, context, k -> corpus.target().sentence(order[k])).write(out);
      IntRows.of(order.length, context, k -> corpus.alignments().links(order[k])).write(out);
      IntRows.of(postingLists.size(), context, word -> postingLists.get(word).toIntArray())
          .write(out);
      out.finish();
    }
  }

  public int size() {
    return sources.size();
  }

  /// Returns the source word ids of `example`.
  public int[] getSource(int example) {
    return sources.getRow(example);
  }

  int getSourceLength(int example) {
    return sources.getLength(example);
  }

  SentencePair get(int example) {
    return new SentencePair(
        sources.getRow(example), targets.getRow(example), alignments.getRow(example));
  }

  /// Returns the id of the first example with at least `length` source words, or `size()`.
  int findFirstWithLength(int length) {
    return binarySearch(size(), example -> getSourceLength(example) >= length);
  }

  Postings getPostings(int word) {
    return word == Vocabulary.UNKNOWN
        ? new Postings(postings, 0, 0)
        : new Postings(postings, invertedIndex.getStart(word), invertedIndex.getLength(word));
  }

  /// Returns the first index in `[0, size)` that satisfies the monotone `predicate`, or `size`.
  private static int binarySearch(int size, IntPredicate predicate) {
    int low = 0;
    for (int high = size; low < high; ) {
      int middle = (low + high) >>> 1;
      if (predicate.test(middle)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }
}
