package org.tolkmt.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.tolkmt.api.search.Hypothesis;
import org.tolkmt.api.search.SpanPair;
import org.tolkmt.core.corpus.MosesText;
import org.tolkmt.core.io.LineReader;

/// A test oracle that scores a derivation from a Moses model's text files, sharing no code with the
/// decoder.
final class ReferenceScorer {
  private final Map<String, double[]> phrases;
  private final Map<String, double[]> orientations;
  private final Map<String, double[]> ngrams = new HashMap<>();

  ReferenceScorer(Path phraseTable, Path reorderingTable, Path arpa) {
    phrases = readTable(phraseTable);
    orientations = readTable(reorderingTable);
    for (String line : readArpaLines(arpa)) {
      String[] fields = line.split("\t", -1);
      if (fields.length > 1) {
        ngrams.put(
            MosesText.unescape(fields[1]),
            new double[] {
              Double.parseDouble(fields[0]), fields.length > 2 ? Double.parseDouble(fields[2]) : 0
            });
      }
    }
  }

  private static Map<String, double[]> readTable(Path file) {
    Map<String, double[]> table = new HashMap<>();
    for (String line : LineReader.readAll(file, UTF_8)) {
      String[] fields = line.split(" \\|\\|\\| ", -1);
      table.put(
          MosesText.unescape(fields[0] + " -> " + fields[1]),
          Arrays.stream(fields[2].trim().split(" ", -1))
              .mapToDouble(p -> Math.max(-100, Math.log(Double.parseDouble(p))))
              .toArray());
    }
    return table;
  }

  /// Returns the score under Moses' default weights, except for `distortionWeight` and
  /// `phraseWeight`.
  double score(Translation translation, double distortionWeight, double phraseWeight) {
    Hypothesis hypothesis = translation.sentences().getFirst();
    double score = 0;
    int lastStart = -1;
    int lastEnd = 0;
    double[] lastOrientations = new double[6];
    for (SpanPair span : hypothesis.spans()) {
      List<String> source =
          translation.inputs().getFirst().words().subList(span.sourceStart(), span.sourceEnd());
      List<String> target = hypothesis.tokens().subList(span.targetStart(), span.targetEnd());
      String pair = String.join(" ", source) + " -> " + String.join(" ", target);
      score += phrases.containsKey(pair) ? 0.2 * Arrays.stream(phrases.get(pair)).sum() : -100;
      score +=
          target.size() + phraseWeight - distortionWeight * Math.abs(span.sourceStart() - lastEnd);
      int orientation = span.sourceStart() == lastEnd ? 0 : span.sourceEnd() == lastStart ? 1 : 2;
      double[] pairOrientations = orientations.getOrDefault(pair, new double[6]);
      score += 0.3 * (pairOrientations[orientation] + lastOrientations[3 + orientation]);
      lastOrientations = pairOrientations;
      lastStart = span.sourceStart();
      lastEnd = span.sourceEnd();
    }
    List<String> words = new ArrayList<>(List.of("<s>"));
    for (String word : Stream.concat(hypothesis.tokens().stream(), Stream.of("</s>")).toList()) {
      words.add(ngrams.containsKey(word) ? word : "<unk>");
      score +=
          0.5
              * Math.log(10)
              * computeLog10(words.subList(Math.max(0, words.size() - 5), words.size()));
    }
    return score;
  }

  private double computeLog10(List<String> ngram) {
    double[] entry = ngrams.get(String.join(" ", ngram));
    if (entry != null || ngram.size() == 1) {
      return entry == null ? -100 : entry[0];
    }
    return ngrams
            .getOrDefault(String.join(" ", ngram.subList(0, ngram.size() - 1)), new double[2])[1]
        + computeLog10(ngram.subList(1, ngram.size()));
  }

  private static List<String> readArpaLines(Path file) {
    try (LineReader reader = LineReader.open(file, UTF_8)) {
      return reader.toList();
    }
  }
}
