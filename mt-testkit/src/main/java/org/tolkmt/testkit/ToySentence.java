package org.tolkmt.testkit;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.tolkmt.api.align.Link;
import org.tolkmt.api.decode.Feature;
import org.tolkmt.api.decode.OptionSource;
import org.tolkmt.api.decode.PhraseFeature;
import org.tolkmt.api.decode.PhrasePair;
import org.tolkmt.api.decode.Scores;
import org.tolkmt.api.decode.TranslationOption;
import org.tolkmt.api.text.Phrase;

/// A sentence in the source language of [Corpora#getAlignedCorpus], with translation options from a
/// toy phrase table.
final class ToySentence {
  /// Translates phrases of one or two words: monotonically, or reversed and followed by an
  /// out-of-vocabulary word.
  static final class Table implements PhraseFeature, OptionSource {
    @Override
    public int maxSourceLength() {
      return 2;
    }

    @Override
    public void translate(Phrase source, Consumer<PhrasePair> out) {
      List<String> words =
          new ArrayList<>(source.words().stream().map(word -> word.replace('s', 't')).toList());
      out.accept(
          createPair(source, words, IntStream.range(0, words.size()).map(i -> Link.of(i, i)), -1));
      Collections.reverse(words);
      words.add("odd");
      out.accept(
          createPair(
              source,
              words,
              IntStream.range(0, source.length()).map(i -> Link.of(i, source.length() - 1 - i)),
              -2.5f));
    }

    private PhrasePair createPair(
        Phrase source, List<String> target, IntStream links, float score) {
      return new PhrasePair(
          this,
          source,
          Phrase.of(Corpora.getAlignedCorpus().target().vocabulary(), target),
          links.toArray(),
          new float[] {score});
    }

    @Override
    public float[] initialWeights() {
      return new float[] {1};
    }

    @Override
    public void score(PhrasePair pair, Scores out) {
      out.add(0, pair.origin() == this ? pair.score(0) : -100);
    }
  }

  final Phrase words;
  final List<TranslationOption> options = new ArrayList<>();

  /// Collects the options of `tokens`, including those of `feature` if it is an [OptionSource].
  ToySentence(List<String> tokens, Feature feature) {
    words = Phrase.of(Corpora.getAlignedCorpus().source().vocabulary(), tokens);
    addOptions(new Table());
    if (feature instanceof OptionSource optionSource) {
      addOptions(optionSource);
    }
  }

  private void addOptions(OptionSource source) {
    for (int start = 0; start < words.length(); start++) {
      for (int end = start + 1;
          end <= words.length() && end - start <= source.maxSourceLength();
          end++) {
        List<PhrasePair> pairs = new ArrayList<>();
        source.translate(words.slice(start, end), pairs::add);
        for (PhrasePair pair : pairs) {
          options.add(new TranslationOption(options.size(), start, end, pair));
        }
      }
    }
  }

  /// Returns `count` option sequences that each cover every word once, in random order. The seed is
  /// fixed.
  List<List<TranslationOption>> samplePaths(int count) {
    Random random = new Random(1);
    List<List<TranslationOption>> paths = new ArrayList<>();
    while (paths.size() < count) {
      List<TranslationOption> shuffled = new ArrayList<>(options);
      Collections.shuffle(shuffled, random);
      BitSet covered = new BitSet();
      List<TranslationOption> path = new ArrayList<>();
      for (TranslationOption option : shuffled) {
        if (covered.get(option.start(), option.end()).isEmpty()) {
          covered.set(option.start(), option.end());
          path.add(option);
        }
      }
      paths.add(path);
    }
    return paths;
  }
}
