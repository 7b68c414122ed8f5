package org.tolkmt.pipeline.translate;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.UsageException;
import org.tolkmt.api.align.Link;
import org.tolkmt.api.search.Decoder;
import org.tolkmt.api.search.DecoderInput;
import org.tolkmt.api.search.Explanation;
import org.tolkmt.api.search.FeatureVector;
import org.tolkmt.api.search.Hypothesis;
import org.tolkmt.api.search.SpanPair;

/// Gives any [Decoder] the full contract: it accepts any number of inputs of any length, and its
/// hypotheses meet their constraints and have spans.
record ConstrainedDecoder(Decoder delegate, FeatureVector weights) implements Decoder {
  private static final Pattern CLAUSE_END = Pattern.compile("[.,;:!?।。，、]");

  /// The hypothesis for the source tokens in `[start, end)`.
  private record Part(int start, int end, Hypothesis hypothesis) {}

  @Override
  public boolean enforcesConstraints() {
    return true;
  }

  @Override
  public int getBatchSize() {
    return delegate.getBatchSize();
  }

  @Override
  public List<List<Hypothesis>> decodeBatch(List<DecoderInput> inputs, int nBestSize) {
    if (nBestSize < 1) {
      throw new UsageException("the number of translations must be at least 1, not " + nBestSize);
    }
    Iterator<List<Hypothesis>> decoded =
        decodeInBatches(inputs.stream().filter(this::isAccepted).toList(), nBestSize).iterator();
    List<List<Hypothesis>> nBestLists = new ArrayList<>();
    for (DecoderInput input : inputs) {
      if (!isAccepted(input)) {
        nBestLists.add(List.of(decodeInParts(input)));
      } else {
        nBestLists.add(
            delegate.enforcesConstraints()
                ? decoded.next()
                : constrainAll(input, decoded.next(), nBestSize));
      }
    }
    return nBestLists;
  }

  private boolean isAccepted(DecoderInput input) {
    return input.words().isEmpty()
        ? delegate.enforcesConstraints()
        : input.words().size() <= delegate.getMaxSourceLength();
  }

  private List<List<Hypothesis>> decodeInBatches(List<DecoderInput> inputs, int nBestSize) {
    List<List<Hypothesis>> nBestLists = new ArrayList<>();
    while (nBestLists.size() < inputs.size()) {
      int start = nBestLists.size();
      int size = Math.min(getBatchSize(), inputs.size() - start);
      List<List<Hypothesis>> batch =
          delegate.decodeBatch(inputs.subList(start, start + size), nBestSize);
      if (batch.size() != size || batch.stream().anyMatch(List::isEmpty)) {
        throw new TolkException(
            "the decoder returned n-best lists of sizes "
                + batch.stream().map(List::size).toList()
                + "; expected "
                + size
                + " non-empty lists");
      }
      nBestLists.addAll(batch);
    }
    return nBestLists;
  }

  private List<Hypothesis> constrainAll(
      DecoderInput input, List<Hypothesis> hypotheses, int nBestSize) {
    Map<List<String>, Hypothesis> distinct = new LinkedHashMap<>();
    for (Hypothesis hypothesis : hypotheses) {
      Hypothesis constrained =
          constrain(
              input, List.of(new Part(0, input.words().size(), hypothesis)), hypothesis.features());
      distinct.putIfAbsent(constrained.tokens(), constrained);
    }
    return distinct.values().stream().limit(nBestSize).toList();
  }

  /// Concatenates the best hypotheses of the parts of a sentence. An empty sentence has no parts.
  private Hypothesis decodeInParts(DecoderInput input) {
    List<String> words = input.words();
    List<DecoderInput> partInputs = new ArrayList<>();
    for (int start = 0, end; start < words.size(); start = end) {
      end = findPartEnd(words, start);
      partInputs.add(DecoderInput.of(words.subList(start, end)));
    }
    List<Part> parts = new ArrayList<>();
    FeatureVector features = new FeatureVector(new float[weights.dense().length], Map.of());
    for (List<Hypothesis> nBestList : decodeInBatches(partInputs, 1)) {
      int start = parts.isEmpty() ? 0 : parts.getLast().end;
      parts.add(
          new Part(
              start, start + partInputs.get(parts.size()).words().size(), nBestList.getFirst()));
      features = features.plus(nBestList.getFirst().features());
    }
    return constrain(input, parts, features);
  }

  /// Returns the last index in the second half of the length limit that follows a punctuation mark,
  /// or else the last that follows a whole word.
  private int findPartEnd(List<String> words, int start) {
    int maxLength = delegate.getMaxSourceLength();
    if (words.size() - start <= maxLength) {
      return words.size();
    }
    int last = start + maxLength;
    return Stream.<Predicate<String>>of(CLAUSE_END.asMatchPredicate(), delegate::canSplitAfter)
        .flatMapToInt(isEnd ->
            IntStream.iterate(last, end -> end > last - maxLength / 2, end -> end - 1)
                .filter(end -> isEnd.test(words.get(end - 1))))
        .findFirst()
        .orElse(last);
  }

  /// Each run of tokens with the same source span becomes a [SpanPair]. Alignment points beyond
  /// [Link#MAX_LENGTH] are omitted.
  private Hypothesis constrain(DecoderInput input, List<Part> parts, FeatureVector features) {
    List<ConstraintEnforcer.SpannedWord> words =
        new ConstraintEnforcer(input).enforce(concatenate(parts));
    List<SpanPair> spans = new ArrayList<>();
    IntArrayList alignment = new IntArrayList();
    for (int j = 0; j < words.size(); j++) {
      ConstraintEnforcer.SpannedWord word = words.get(j);
      boolean continuesSpan =
          j > 0 && words.get(j - 1).start() == word.start() && words.get(j - 1).end() == word.end();
      int targetStart = continuesSpan ? spans.removeLast().targetStart() : j;
      spans.add(new SpanPair(word.start(), word.end(), targetStart, j + 1));
      for (int i :
          word.isForced()
              ? List.of(Math.min(word.start() + j - targetStart, word.end() - 1))
              : word.sources()) {
        if (Math.max(i, j) < Link.MAX_LENGTH) {
          alignment.add(Link.of(i, j));
        }
      }
    }
    return new Hypothesis(
        words.stream().map(ConstraintEnforcer.SpannedWord::text).toList(),
        alignment.toIntArray(),
        List.copyOf(spans),
        features,
        features.dot(weights),
        _ -> explain(parts, words));
  }

  private static List<ConstraintEnforcer.Word> concatenate(List<Part> parts) {
    List<ConstraintEnforcer.Word> words = new ArrayList<>();
    for (Part part : parts) {
      List<List<Integer>> sources = part.hypothesis.groupAlignmentByTarget();
      for (int j = 0; j < sources.size(); j++) {
        words.add(
            new ConstraintEnforcer.Word(
                part.hypothesis.tokens().get(j),
                sources.get(j).stream().map(i -> part.start + i).toList()));
      }
    }
    return words;
  }

  /// The delegate's steps are omitted, because they do not match the derived spans.
  private static Explanation explain(List<Part> parts, List<ConstraintEnforcer.SpannedWord> words) {
    List<String> lines = new ArrayList<>();
    for (Part part : parts) {
      List<String> target =
          words.stream()
              .filter(word -> part.start <= word.start() && word.start() < part.end)
              .map(ConstraintEnforcer.SpannedWord::text)
              .toList();
      lines.addAll(part.hypothesis.explainer().apply(target).lines());
    }
    return new Explanation(List.of(), lines);
  }
}
