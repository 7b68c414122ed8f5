package org.tolkmt.api.text;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.tolkmt.api.Component;
import org.tolkmt.api.Context;

/// An unsupervised word clustering method, like `mkcls`.
public interface WordClasses extends Component {
  /// Returns the 0-based class of each word of the vocabulary of `corpus`, indexed by word id.
  int[] cluster(Corpus corpus, Context context);

  /// Returns the class with the most words in `classOf`, a result of [#cluster]. It is the most
  /// likely class of an unknown word.
  static int findLargestClass(int[] classOf) {
    int[] sizes = new int[Arrays.stream(classOf).max().orElse(0) + 1];
    Arrays.stream(classOf).forEach(c -> sizes[c]++);
    return IntStream.range(0, sizes.length).reduce(0, (a, b) -> sizes[b] > sizes[a] ? b : a);
  }
}
