package org.tolkmt.memory;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.tolkmt.api.align.SentencePair;
import org.tolkmt.api.search.AlignedToken;
import org.tolkmt.api.search.Decoder;
import org.tolkmt.api.search.DecoderInput;
import org.tolkmt.api.search.Hypothesis;
import org.tolkmt.api.text.Phrase;

/// Repairs the nearest examples. The score is `similarity - 1 - repair cost`.
final class ExampleDecoder implements Decoder {
  /// Training drops longer sentences by default. The limit also keeps the decoding time linear.
  private static final int MAX_SOURCE_LENGTH = 80;

  private static final int MAX_EXPLAINED_COUNT = 3;

  private final MemoryModel model;
  private final NearestExamples nearestExamples;
  private final FragmentTranslator fragmentTranslator;
  private final int candidateCount;
  private final boolean repairEnabled;

  private record Candidate(NearestExamples.Match match, SentencePair example, Repair repair) {}

  ExampleDecoder(MemoryModel model, int candidateCount, boolean repairEnabled) {

    this.model = model;
    this.candidateCount = candidateCount;
    this.repairEnabled = repairEnabled;
    nearestExamples = new NearestExamples(model.examples());
    fragmentTranslator = new FragmentTranslator(model.examples(), model.target());
  }

  /// Returns the repaired nearest examples, best first.
  private List<Candidate> rankCandidates(Phrase sentence, int nBestSize) {
    return nearestExamples
        .findMatches(
            IntStream.range(0, sentence.length()).map(sentence::id).toArray(),
            Math.max(nBestSize, candidateCount))
        .stream()
        .map(match ->
            new Candidate(
                match,
                model.examples().get(match.example()),
                new Repair(
                    sentence,
                    model.examples().get(match.example()),
                    fragmentTranslator,
                    model.target())))
        .sorted(Comparator.comparingDouble(candidate -> -computeScore(candidate)))
        .toList();
  }

  private float computeScore(Candidate candidate) {
    return candidate.match.similarity() - 1 - (repairEnabled ? candidate.repair.getCost() : 0);
  }

  @Override
  public int getMaxSourceLength() {
    return MAX_SOURCE_LENGTH;
  }

  @Override
  public List<List<Hypothesis>> decodeBatch(List<DecoderInput> inputs, int nBestSize) {
    return inputs.stream().map(input -> translate(input.words(), nBestSize)).toList();
  }

  private List<Hypothesis> translate(List<String> words, int nBestSize) {
    Phrase sentence = Phrase.of(model.source(), words);
    List<Hypothesis> hypotheses =
        rankCandidates(sentence, nBestSize).stream()
            .map(candidate ->
                Hypothesis.of(
                    candidate.repair.buildTranslation(repairEnabled),
                    computeScore(candidate),
                    _ -> explainMatches(sentence)))
            .toList();
    if (!hypotheses.isEmpty()) {
      return hypotheses;
    }
    List<FragmentTranslator.Fragment> fragments = fragmentTranslator.translate(sentence);
    return List.of(
        Hypothesis.of(
            new Repair.Patch(0, words.size(), 0, 0, fragments).toTokens(),
            -1 - (float) fragments.stream().mapToDouble(FragmentTranslator.Fragment::cost).sum(),
            _ -> explainMatches(sentence)));
  }

  private List<String> explainMatches(Phrase sentence) {
    List<String> lines = new ArrayList<>();
    List<Candidate> candidates = rankCandidates(sentence, 1);
    for (Candidate candidate :
        candidates.subList(0, Math.min(MAX_EXPLAINED_COUNT, candidates.size()))) {
      Phrase source = Phrase.of(model.source(), candidate.example.source());
      lines.add(
          String.format(
              Locale.ROOT, "%3d%%  %s", (int) (100 * candidate.match.similarity() + 1e-3), source));
      lines.add("      " + Phrase.of(model.target(), candidate.example.target()));
      for (Repair.Patch patch :
          repairEnabled && lines.size() == 2
              ? candidate.repair.getPatches()
              : List.<Repair.Patch>of()) {
        lines.add(
            "      ["
                + sentence.slice(patch.start(), patch.end())
                + "] for ["
                + source.slice(patch.exampleStart(), patch.exampleEnd())
                + "]: "
                + patch.toTokens().stream()
                    .map(AlignedToken::text)
                    .collect(Collectors.joining(" ")));
      }
    }
    return candidates.isEmpty()
        ? List.of("No example is near, so it is made of fragments alone.")
        : lines;
  }
}
