package org.tolkmt.lm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.tolkmt.api.Context;
import org.tolkmt.api.text.Vocabulary;
import org.tolkmt.core.corpus.HeapVocabulary;
import org.tolkmt.core.corpus.MosesText;
import org.tolkmt.core.io.LineFormatException;
import org.tolkmt.lm.arpa.ArpaReader;
import org.tolkmt.lm.ngram.ModelVocabulary;
import org.tolkmt.lm.ngram.Ngrams;

/// Imports and exports ARPA files whose words use Moses' character escaping.
public final class MosesArpa {
  private MosesArpa() {}

  /// Converts `arpa` to `file` in the fast layout. Rejects a model whose order exceeds `maxOrder`.
  public static void importFrom(Path arpa, int maxOrder, Path file, Context context) {
    ModelFormat.FAST.write(
        file,
        context,
        spill -> {
          Ngrams ngrams = ArpaReader.read(arpa, UTF_8, MosesArpa::unescape, spill, context);
          if (ngrams.order() > maxOrder) {
            throw new LineFormatException(
                "Tolk cannot truncate a language model to order=%s; set order=%s to use all of it"
                    .formatted(maxOrder, ngrams.order()));
          }
          return ngrams;
        });
  }

  /// Unescapes `words` and keeps them distinct. If a word occurs both escaped and unescaped, the
  /// escaped entry takes precedence, because Moses' input would match it.
  private static List<String> unescape(List<String> words) {
    Set<String> unescapedForms = new HashSet<>();
    words.stream()
        .filter(word -> !MosesText.unescape(word).equals(word))
        .forEach(word -> unescapedForms.add(MosesText.unescape(word)));
    Set<String> distinct = new LinkedHashSet<>();
    for (String word : words) {
      String unescaped = MosesText.unescape(word);
      String name =
          unescaped.equals(word) && unescapedForms.contains(word) ? word + "\0" : unescaped;
      while (!distinct.add(name)) {
        name += "\0";
      }
    }
    return List.copyOf(distinct);
  }

  public static void export(NgramModel model, Path arpa, Context context) {
    Vocabulary words = model.vocabulary().words();
    Vocabulary escaped =
        new HeapVocabulary(
            IntStream.range(0, words.size())
                .mapToObj(id -> MosesText.escape(words.word(id)))
                .toList());
    ModelFormat.ARPA.write(
        arpa,
        context,
        spill ->
            model.toNgrams(
                new ModelVocabulary(escaped, ModelVocabulary.WHITE_SPACE), spill, context));
  }
}
