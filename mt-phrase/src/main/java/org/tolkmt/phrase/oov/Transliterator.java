package org.tolkmt.phrase.oov;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.tolkmt.api.Context;
import org.tolkmt.api.lm.LanguageModel;
import org.tolkmt.api.lm.LanguageModelProvider;
import org.tolkmt.api.text.Corpus;
import org.tolkmt.api.text.Vocabulary;
import org.tolkmt.core.corpus.EncodedCorpus;
import org.tolkmt.core.corpus.MappedVocabulary;

/// Transliterates words by beam search under a joint n-gram model of graphones (Bisani and Ney
/// 2008).
final class Transliterator {
  private static final String GRAPHONES_FILE = "graphones.bin";
  private static final String MODEL_FILE = "spelling.bin";
  private static final int BEAM_SIZE = 30;
  private static final int MAX_GRAPHONES_PER_LETTER = 20;

  /// The number of top candidates returned even if unknown. Lower ones must be in the vocabulary.
  private static final int MAX_UNKNOWN_CANDIDATES = 2;

  private final LanguageModel model;
  private final Map<Character, List<Graphone>> byLetter = new HashMap<>();

  /// A transliteration, and `ln(p / p_best)`.
  record Candidate(String text, float logOdds) {}

  private record Graphone(int id, String letters) {}

  private record Hypothesis(String text, int state, float log10) {}

  static void train(
      List<List<String>> examples, LanguageModelProvider provider, Path directory, Context context)
      throws IOException {
    Corpus corpus = EncodedCorpus.of(examples);
    MappedVocabulary.write(corpus.vocabulary(), directory.resolve(GRAPHONES_FILE));
    if (!examples.isEmpty()) {
      provider.estimate(corpus, directory.resolve(MODEL_FILE), context);
    }
  }

  /// Returns an empty result if training found no examples.
  static Optional<Transliterator> load(Path directory, LanguageModelProvider provider, Arena arena)
      throws IOException {
    Vocabulary graphones = MappedVocabulary.open(directory.resolve(GRAPHONES_FILE), arena);
    return graphones.size() == 0
        ? Optional.empty()
        : Optional.of(
            new Transliterator(graphones, provider.load(directory.resolve(MODEL_FILE), arena)));
  }

  private Transliterator(Vocabulary graphones, LanguageModel model) {
    this.model = model;
    // Ids are ordered by descending frequency.
    for (int id = 0; id < graphones.size(); id++) {
      String graphone = graphones.word(id);
      List<Graphone> choices =
          byLetter.computeIfAbsent(graphone.charAt(0), letter -> new ArrayList<>());
      if (choices.size() < MAX_GRAPHONES_PER_LETTER) {
        choices.add(new Graphone(model.id(graphone), graphone.substring(1)));
      }
    }
  }

  /// Returns the transliterations of `word`, best first; none for an acronym or a word with an
  /// unseen letter.
  List<Candidate> transliterate(String word, Vocabulary targetVocabulary) {
    if (!TransliterationMiner.isTransliterable(word)) {
      return List.of();
    }
    String letters = word.toLowerCase(Locale.ROOT);
    List<Hypothesis> beam = List.of(new Hypothesis("", model.startState(), 0));
    for (int i = 0; i < letters.length(); i++) {
      beam = extend(beam, byLetter.getOrDefault(letters.charAt(i), List.of()));
    }
    List<Hypothesis> complete = extend(beam, List.of(new Graphone(model.endOfSentence(), "")));
    Map<String, Candidate> candidates = new LinkedHashMap<>();
    for (Hypothesis hypothesis : complete) {
      if (!hypothesis.text.isEmpty()
          && OovFeature.isWord(hypothesis.text)
          && (candidates.size() < MAX_UNKNOWN_CANDIDATES
              || targetVocabulary.id(hypothesis.text) != Vocabulary.UNKNOWN)) {
        candidates.putIfAbsent(
            hypothesis.text,
            new Candidate(
                hypothesis.text,
                (float) ((hypothesis.log10 - complete.get(0).log10) * Math.log(10))));
      }
    }
    return List.copyOf(candidates.values());
  }

  /// Expands `beam` by each of `choices` and prunes it. Only surviving hypotheses build their text.
  private List<Hypothesis> extend(List<Hypothesis> beam, List<Graphone> choices) {
    long[] steps = new long[beam.size() * choices.size()];
    long[] ranked = new long[steps.length];
    for (int k = 0; k < steps.length; k++) {
      Hypothesis hypothesis = beam.get(k / choices.size());
      steps[k] = model.step(hypothesis.state, choices.get(k % choices.size()).id);
      // The bit patterns of non-negative floats sort in numeric order.
      ranked[k] =
          (long) Float.floatToRawIntBits(Math.abs(hypothesis.log10 + LanguageModel.log10(steps[k])))
                  << 32
              | k;
    }
    Arrays.sort(ranked);
    List<Hypothesis> next = new ArrayList<>();
    for (int rank = 0; rank < Math.min(BEAM_SIZE, ranked.length); rank++) {
      int k = (int) ranked[rank];
      Hypothesis hypothesis = beam.get(k / choices.size());
      next.add(
          new Hypothesis(
              hypothesis.text + choices.get(k % choices.size()).letters,
              LanguageModel.state(steps[k]),
              hypothesis.log10 + LanguageModel.log10(steps[k])));
    }
    return next;
  }
}
