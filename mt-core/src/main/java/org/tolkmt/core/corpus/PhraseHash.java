package org.tolkmt.core.corpus;

import org.tolkmt.api.text.Phrase;

/// 64-bit hashes of phrases and phrase pairs. Model files depend on the exact values.
///
/// Phrases with equal hashes are treated as equal. Among 100 million phrases, the probability of
/// any collision is 1 in 3,700.
public final class PhraseHash {
  private PhraseHash() {}

  public static long of(int[] ids, int start, int end) {
    long hash = 0;
    for (int i = start; i < end; i++) {
      hash = extend(hash, ids[i]);
    }
    return hash;
  }

  /// Hashes the word ids of `phrase`. All unknown words have the same id.
  public static long of(Phrase phrase) {
    long hash = 0;
    for (int i = 0; i < phrase.length(); i++) {
      hash = extend(hash, phrase.id(i));
    }
    return hash;
  }

  public static long ofPair(long sourceHash, long targetHash) {
    return extend(Long.rotateLeft(sourceHash, 1), targetHash);
  }

  /// Returns the hash of a sequence with `element` appended. The empty sequence has the hash 0.
  public static long extend(long hash, long element) {
    // One step of SplitMix64 (Steele, Lea and Flood 2014).
    long z = hash + (element + 2) * 0x9e3779b97f4a7c15L;
    z = (z ^ (z >>> 30)) * 0xbf58476d1ce4e5b9L;
    z = (z ^ (z >>> 27)) * 0x94d049bb133111ebL;
    return z ^ (z >>> 31);
  }
}
