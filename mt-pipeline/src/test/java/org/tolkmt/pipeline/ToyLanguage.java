package org.tolkmt.pipeline;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.tolkmt.api.search.Search;
import org.tolkmt.api.tune.Tuner;

/// Generates a French-English corpus that translates word for word, except for noun-adjective
/// order.
public final class ToyLanguage {
  private static final List<String> NOUNS =
      List.of(
          "chat cat",
          "chien dog",
          "livre book",
          "vélo bike",
          "pain bread",
          "mur wall",
          "lit bed",
          "sac bag");
  private static final List<String> ADJECTIVES =
      List.of("rouge red", "noir black", "vert green", "lourd heavy", "cassé broken");
  private static final List<String> VERBS =
      List.of("voit sees", "cache hides", "touche touches", "suit follows");

  private ToyLanguage() {}

  public static ParallelText generateText(int size, long seed) {
    Random random = new Random(seed);
    List<String> source = new ArrayList<>();
    List<String> target = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      String[] subject = generateNounPhrase(random);
      String[] verb = sampleWordPair(VERBS, random);
      String[] object = generateNounPhrase(random);
      source.add("Le " + subject[0] + " " + verb[0] + " le " + object[0] + ".");
      target.add("The " + subject[1] + " " + verb[1] + " the " + object[1] + ".");
    }
    return new ParallelText(source, target);
  }

  private static String[] generateNounPhrase(Random random) {
    String[] noun = sampleWordPair(NOUNS, random);
    String[] adjective = sampleWordPair(ADJECTIVES, random);
    return random.nextBoolean()
        ? noun
        : new String[] {noun[0] + " " + adjective[0], adjective[1] + " " + noun[1]};
  }

  private static String[] sampleWordPair(List<String> words, Random random) {
    return words.get(random.nextInt(words.size())).split(" ", -1);
  }

  /// Returns a trainer with 400 pairs and a low pop limit.
  static Trainer createTrainer() {
    return TranslationSystem.trainer("fr", "en")
        .train(generateText(400, 1))
        .use(Search.class, "cube:pop-limit=50");
  }

  public static Trainer createUntunedTrainer() {
    return createTrainer().use(Tuner.class, "none");
  }
}
