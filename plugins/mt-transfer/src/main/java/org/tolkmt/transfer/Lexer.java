package org.tolkmt.transfer;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.tolkmt.core.ObjectPool;

/// Creates a node for each word or multi-word dictionary lemma. Dictionary entries override the
/// tagger. Thread-safe.
final class Lexer {
  private static final List<String> INFLECTING_TAGS = List.of("NOUN", "VERB", "ADJ");

  private final Dictionary dictionary;
  private final ObjectPool<EnglishTagger> taggers = new ObjectPool<>(EnglishTagger::new);

  Lexer(Dictionary dictionary) {
    this.dictionary = dictionary;
  }

  List<Node> createNodes(List<String> tokens) {
    String[] words = EnglishTagger.toTreebankTokens(tokens);
    return taggers.withInstance(tagger -> {
      String[] tags = tagger.tagWords(words);
      List<Node> nodes = new ArrayList<>();
      for (int start = 0; start < words.length; start = nodes.get(nodes.size() - 1).end) {
        nodes.add(createNode(words, start, tags[start], tagger));
      }
      return nodes;
    });
  }

  private Node createNode(String[] words, int start, String tag, EnglishTagger tagger) {
    String text = words[start].toLowerCase(Locale.ROOT);
    String lemma = tagger.lemmatize(text, tag);
    Set<String> lemmas = new LinkedHashSet<>(List.of(lemma, text));
    if (text.codePoints().allMatch(Character::isLetter)) {
      INFLECTING_TAGS.forEach(other -> lemmas.add(tagger.lemmatize(text, other)));
      lemmas.addAll(findStems(text));
    }
    for (int end = Math.min(words.length, start + dictionary.getMaxLemmaLength());
        end > start;
        end--) {
      String rest =
          Arrays.stream(words, start + 1, end)
              .map(word -> " " + word.toLowerCase(Locale.ROOT))
              .collect(Collectors.joining());
      List<Dictionary.Entry> entries =
          lemmas.stream()
              .flatMap(candidate ->
                  dictionary.getEntries(candidate + rest).stream()
                      .filter(entry ->
                          candidate.equals(text)
                              || candidate.equals(lemma)
                              || INFLECTING_TAGS.contains(entry.tag())))
              .toList();
      if (!entries.isEmpty()) {
        Dictionary.Entry chosen =
            entries.stream()
                .filter(entry -> entry.tag().equals(tag))
                .findFirst()
                .orElse(entries.get(0));
        Node node = createNode(start, end, text + rest, chosen.lemma(), chosen.tag());
        node.features.put("first", text);
        entries.forEach(entry -> node.features.putIfAbsent("as-" + entry.tag(), entry.lemma()));
        return node;
      }
    }
    Node unknown = createNode(start, start + 1, text, lemma, tag);
    unknown.features.put("first", text);
    return unknown;
  }

  /// Returns candidate stems of `word`, by stripping regular suffixes. The lemmatiser is unreliable
  /// for words outside its treebank.
  private static List<String> findStems(String word) {
    List<String> stems = new ArrayList<>();
    for (String suffix : List.of("s", "es", "ed", "ing", "er", "est")) {
      if (word.length() > suffix.length() + 2 && word.endsWith(suffix)) {
        String stem = word.substring(0, word.length() - suffix.length());
        stems.addAll(
            suffix.equals("s")
                ? List.of(stem)
                : List.of(
                    stem + "e", stem, stem.replaceFirst("(.)\\1$", "$1").replaceFirst("i$", "y")));
      }
    }
    return stems;
  }

  private static Node createNode(int start, int end, String text, String lemma, String tag) {
    Node node = new Node(start, end);
    node.features.put("text", text);
    node.features.put("lemma", lemma);
    node.features.put("pos", tag);
    node.features.put("cat", tag);
    return node;
  }
}
