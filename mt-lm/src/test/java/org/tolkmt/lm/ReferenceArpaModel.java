package org.tolkmt.lm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.tolkmt.core.corpus.WhiteSpace;
import org.tolkmt.core.io.LineReader;

/** An ARPA file in a hash map, scored by the definition of back-off. */
record ReferenceArpaModel(Map<List<String>, double[]> ngrams) {
  static ReferenceArpaModel read(Path file) {
    Map<List<String>, double[]> ngrams = new HashMap<>();
    int n = 0;
    for (String line : lines(file)) {
      List<String> fields = WhiteSpace.split(line);
      if (line.endsWith("-grams:")) {
        n++;
      } else if (n > 0 && fields.size() > n) {
        ngrams.put(
            fields.subList(1, n + 1),
            new double[] {
              Double.parseDouble(fields.get(0)),
              fields.size() > n + 1 ? Double.parseDouble(fields.get(n + 1)) : 0
            });
      }
    }
    return new ReferenceArpaModel(ngrams);
  }

  double score(List<String> sentence) {
    List<String> words = new ArrayList<>(List.of("<s>"));
    double total = 0;
    for (String word : Stream.concat(sentence.stream(), Stream.of("</s>")).toList()) {
      words.add(ngrams.containsKey(List.of(word)) ? word : "<unk>");
      total += score(words.subList(Math.max(0, words.size() - 13), words.size()), 0);
    }
    return total;
  }

  private double score(List<String> ngram, double backoff) {
    if (ngrams.containsKey(ngram) || ngram.size() == 1) {
      return backoff + ngrams.getOrDefault(ngram, new double[] {-100})[0];
    }
    return score(
        ngram.subList(1, ngram.size()),
        backoff + ngrams.getOrDefault(ngram.subList(0, ngram.size() - 1), new double[2])[1]);
  }

  private static List<String> lines(Path file) {
    try (LineReader reader = LineReader.open(file, UTF_8)) {
      return reader.toList();
    }
  }
}
