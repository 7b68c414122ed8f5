package org.tolkmt.transfer;

import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import opennlp.tools.lemmatizer.LemmatizerME;
import opennlp.tools.lemmatizer.LemmatizerModel;
import opennlp.tools.postag.POSModel;
import opennlp.tools.postag.POSTagFormat;
import opennlp.tools.postag.POSTaggerME;
import org.apache.commons.io.function.IOFunction;
import org.tolkmt.api.TolkException;
import org.tolkmt.core.corpus.Placeholders;

/// Universal Dependencies part-of-speech tags and lemmas, from OpenNLP's English Web Treebank
/// models. Not thread-safe.
final class EnglishTagger {
  private static final POSModel POS_MODEL =
      loadModel("/opennlp-en-ud-ewt-pos-1.3-2.5.4.bin", POSModel::new);
  private static final LemmatizerModel LEMMA_MODEL =
      loadModel("/opennlp-en-ud-ewt-lemmas-1.3-2.5.4.bin", LemmatizerModel::new);
  private static final Pattern SPACING_MARK = Pattern.compile("^[￭▁](?=.)|(?<=.)[￭▁]$");
  private static final int MAX_CACHE_SIZE = 1 << 16;

  private final POSTaggerME tagger = new POSTaggerME(POS_MODEL, POSTagFormat.UD);
  private final LemmatizerME lemmatizer = new LemmatizerME(LEMMA_MODEL);
  private final Map<List<String>, String> lemmaCache = new HashMap<>();

  private static <T> T loadModel(String name, IOFunction<InputStream, T> reader) {
    try (InputStream in =
        new BufferedInputStream(requireNonNull(EnglishTagger.class.getResourceAsStream(name)))) {
      return reader.apply(in);
    } catch (IOException e) {
      throw TolkException.fromIoException(name, e);
    }
  }

  /// Converts `tokens` to the treebank's tokenisation: `don 't` becomes `do n't`.
  static String[] toTreebankTokens(List<String> tokens) {
    String[] words =
        tokens.stream()
            .map(token -> SPACING_MARK.matcher(token).replaceAll("").replace('’', '\''))
            .toArray(String[]::new);
    // Tag a placeholder as a number or a proper noun, its most likely values.
    Arrays.setAll(
        words,
        i ->
            !Placeholders.ANY.matcher(words[i]).matches()
                ? words[i]
                : words[i].matches("%.*[dif]") ? "3" : "Smith");
    for (int i = 1; i < words.length; i++) {
      if (words[i].equals("'t") && words[i - 1].length() > 1 && words[i - 1].endsWith("n")) {
        words[i - 1] = words[i - 1].substring(0, words[i - 1].length() - 1);
        words[i] = "n't";
      }
    }
    return words;
  }

  String[] tagWords(String[] words) {
    return tagger.tag(words);
  }

  /// Returns the lemma of `word`, which must be lowercase.
  String lemmatize(String word, String tag) {
    if (lemmaCache.size() > MAX_CACHE_SIZE) {
      lemmaCache.clear();
    }
    return lemmaCache.computeIfAbsent(
        List.of(word, tag),
        key -> lemmatizer.lemmatize(new String[] {word}, new String[] {tag})[0]);
  }
}
