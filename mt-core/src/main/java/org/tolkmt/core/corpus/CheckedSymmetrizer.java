package org.tolkmt.core.corpus;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.align.Aligner;
import org.tolkmt.api.align.Alignments;
import org.tolkmt.api.align.Link;
import org.tolkmt.api.align.Symmetrizer;
import org.tolkmt.api.text.Corpus;

/**
 * Symmetrizes alignments, and checks that the aligner's and the symmetrizer's links are in range
 * and sorted. An error names the component that returned them.
 */
public record CheckedSymmetrizer(String alignerName, Symmetrizer symmetrizer) {
  private static final int QUOTED_TOKEN_COUNT = 8;

  /** As {@link Aligner.Directions#symmetrized}. An error also names the sentence pair. */
  public Alignments symmetrize(Aligner.Directions directions, Corpus source, Corpus target) {
    return pair -> {
      try {
        return symmetrize(
            getLinks(directions.forward(), pair, source.size()),
            getLinks(directions.reverse(), pair, source.size()),
            source.length(pair),
            target.length(pair));
      } catch (TolkException e) {
        // After cleaning, the index is not a line number, so the text identifies the pair.
        List<String> tokens = source.words(pair).stream().limit(QUOTED_TOKEN_COUNT).toList();
        throw new TolkException(
            "sentence pair "
                + (pair + 1)
                + ", which starts with '"
                + String.join(" ", tokens)
                + "': "
                + e.getMessage(),
            e);
      }
    };
  }

  /** As {@link Symmetrizer#symmetrize}. */
  public int[] symmetrize(int[] forward, int[] reverse, int sourceLength, int targetLength) {
    requireValid("aligner", alignerName, forward, sourceLength, targetLength);
    requireValid("aligner", alignerName, reverse, sourceLength, targetLength);
    int[] links = symmetrizer.symmetrize(forward, reverse, sourceLength, targetLength);
    requireValid("symmetrizer", symmetrizer.name(), links, sourceLength, targetLength);
    return links;
  }

  private int[] getLinks(Alignments alignments, int pair, int pairCount) {
    try {
      return alignments.links(pair);
    } catch (IndexOutOfBoundsException e) {
      throw new TolkException(
          "the aligner '"
              + alignerName
              + "' returned no alignment; expected one for each of "
              + pairCount
              + " pairs ("
              + e.getMessage()
              + ")",
          e);
    }
  }

  private static void requireValid(
      String service, String name, int @Nullable [] links, int sourceLength, int targetLength) {
    if (links == null) {
      throw createError(service, name, "null instead of an alignment");
    }
    for (int i = 0; i < links.length; i++) {
      if (Link.source(links[i]) >= sourceLength || Link.target(links[i]) >= targetLength) {
        throw createError(
            service,
            name,
            "the link "
                + formatLink(links[i])
                + ", which is out of range for "
                + sourceLength
                + " source and "
                + targetLength
                + " target tokens");
      }
      if (i > 0 && links[i] < links[i - 1]) {
        throw createError(
            service,
            name,
            "the link "
                + formatLink(links[i])
                + " after "
                + formatLink(links[i - 1])
                + "; expected ascending order");
      }
    }
  }

  private static TolkException createError(String service, String name, String result) {
    return new TolkException("the " + service + " '" + name + "' returned " + result);
  }

  private static String formatLink(int link) {
    return Link.source(link) + "-" + Link.target(link);
  }
}
