package org.tolkmt.decoder;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.decode.TranslationOption;
import org.tolkmt.api.text.Phrase;
import org.tolkmt.api.text.Vocabulary;
import org.tolkmt.core.corpus.PhraseHash;
import org.tolkmt.decoder.options.SentenceOptions;

/// Extracts the k best lattice paths with distinct target strings, by the lazy algorithm of Huang
/// and Chiang (2005). Each node deduplicates its own paths and computes them on demand, so the many
/// derivations of one translation are never enumerated.
final class KBestExtractor {
  private final Lattice lattice;
  private final SentenceOptions options;
  private final Int2ObjectOpenHashMap<Node> nodes = new Int2ObjectOpenHashMap<>();

  /// A path from the root, as a linked list that starts at its last option.
  static final class Path {
    private final @Nullable Path previous;
    private final int option;
    private final double score;
    private final long targetHash;

    private Path(@Nullable Path previous, int option, double score, long targetHash) {
      this.previous = previous;
      this.option = option;
      this.score = score;
      this.targetHash = targetHash;
    }

    double getScore() {
      return score;
    }

    List<TranslationOption> getOptions(SentenceOptions sentenceOptions) {
      List<TranslationOption> chosen = new ArrayList<>();
      for (Path path = this; path.previous != null; path = path.previous) {
        chosen.add(sentenceOptions.get(path.option));
      }
      Collections.reverse(chosen);
      return chosen;
    }
  }

  /// The parent's path of rank `rank`, extended by `arc`. Until that path is computed, `score` is
  /// an upper bound.
  private record Candidate(int arc, int rank, double score) implements Comparable<Candidate> {
    @Override
    public int compareTo(Candidate other) {
      // Ties go to the oldest arc, as in recombination.
      return score != other.score
          ? Double.compare(other.score, score)
          : Integer.compare(arc, other.arc);
    }
  }

  private static final class Node {
    final List<Path> paths = new ArrayList<>();
    final LongOpenHashSet targetHashes = new LongOpenHashSet(4);
    final PriorityQueue<Candidate> candidates = new PriorityQueue<>();
  }

  static List<Path> extract(Lattice lattice, SentenceOptions options, int nBestSize) {
    KBestExtractor extractor = new KBestExtractor(lattice, options);
    Node goal = extractor.getNode(lattice.getGoal());
    while (goal.paths.size() < nBestSize && !goal.candidates.isEmpty()) {
      extractor.findNextPath(goal);
    }
    return goal.paths;
  }

  private KBestExtractor(Lattice lattice, SentenceOptions options) {
    this.lattice = lattice;
    this.options = options;
  }

  private Node getNode(int hypothesis) {
    Node node = nodes.get(hypothesis);
    if (node == null) {
      node = new Node();
      nodes.put(hypothesis, node);
      if (hypothesis == Lattice.ROOT) {
        node.paths.add(new Path(null, Lattice.NONE, lattice.getScore(hypothesis), 0));
      } else {
        for (int arc = lattice.getBestArc(hypothesis);
            arc != Lattice.NONE;
            arc = lattice.getNextArc(arc)) {
          node.candidates.add(new Candidate(arc, 0, lattice.getArcScore(arc)));
        }
      }
    }
    return node;
  }

  /// Adds the next best path to `requested`, if there is one. Uses an explicit stack, because the
  /// recursion depth would grow with the sentence length.
  private void findNextPath(Node requested) {
    Deque<Node> pending = new ArrayDeque<>();
    pending.push(requested);
    while (!pending.isEmpty()) {
      Node node = pending.element();
      Candidate best = node.candidates.peek();
      if (best == null) {
        pending.pop();
        continue;
      }
      Node parent = getNode(lattice.getParent(best.arc));
      if (best.rank < parent.paths.size()) {
        if (tryAddPath(node, node.candidates.remove(), parent.paths.get(best.rank))) {
          pending.pop();
        }
      } else if (parent.candidates.isEmpty()) {
        node.candidates.remove();
      } else {
        pending.push(parent);
      }
    }
  }

  private boolean tryAddPath(Node node, Candidate candidate, Path parentPath) {
    int arc = candidate.arc;
    double score =
        lattice.getArcScore(arc) + (parentPath.score - lattice.getScore(lattice.getParent(arc)));
    if (score < candidate.score) {
      node.candidates.add(new Candidate(arc, candidate.rank, score));
      return false;
    }
    node.candidates.add(new Candidate(arc, candidate.rank + 1, score));
    long targetHash =
        extendTargetHash(
            parentPath.targetHash, options.get(lattice.getOption(arc)).pair().target());
    return node.targetHashes.add(targetHash)
        && node.paths.add(new Path(parentPath, lattice.getOption(arc), score, targetHash));
  }

  private static long extendTargetHash(long prefixHash, Phrase phrase) {
    long hash = prefixHash;
    for (int i = 0; i < phrase.length(); i++) {
      hash = PhraseHash.extend(hash, phrase.id(i));
      if (phrase.id(i) == Vocabulary.UNKNOWN) {
        hash = PhraseHash.extend(hash, phrase.word(i).hashCode());
      }
    }
    return hash;
  }
}
