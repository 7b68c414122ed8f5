package org.tolkmt.text;

import com.google.auto.service.AutoService;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.Context;
import org.tolkmt.api.text.Corpus;
import org.tolkmt.api.text.TextStep;
import org.tolkmt.api.text.Token;
import org.tolkmt.api.text.Tokenizer;
import org.tolkmt.api.text.Vocabulary;
import org.tolkmt.core.corpus.HeapVocabulary;
import org.tolkmt.core.corpus.MappedVocabulary;
import org.tolkmt.core.store.FileFormat;
import org.tolkmt.core.store.SectionFile;
import org.tolkmt.core.store.SectionWriter;

/// Lowercases a sentence-initial word that is usually lowercase elsewhere, so that "The" and "the"
/// share their counts while names and German nouns stay capitalized.
@AutoService(TextStep.class)
public final class Truecaser extends AbstractComponent implements TextStep {
  private static final int LOWERCASE_WORDS = 0;
  private static final int CAPITALIZES = LOWERCASE_WORDS + MappedVocabulary.SECTION_COUNT;

  private static final FileFormat FORMAT = new FileFormat("truecaser", 1);
  private static final String FILE = "casing.bin";

  public Truecaser() {
    super("truecase", "converts each sentence's first word to its most frequent case");
  }

  @Override
  public boolean appliesTo(Tokenizer tokenizer) {
    return tokenizer.acceptsRawText();
  }

  @Override
  public void train(Corpus corpus, Locale language, Path directory, Context context) {
    Vocabulary vocabulary = corpus.vocabulary();
    int[] inside = countNonInitialWords(corpus);
    List<String> lowercaseWords = new ArrayList<>();
    for (int id = 0; id < inside.length; id++) {
      String word = vocabulary.word(id);
      if (inside[id] > 0 && Character.isLowerCase(word.codePointAt(0))) {
        int capital = vocabulary.id(capitalizeInitial(word, language));
        if (capital == Vocabulary.UNKNOWN || inside[capital] <= inside[id]) {
          lowercaseWords.add(word);
        }
      }
    }
    try (SectionWriter out = FORMAT.create(directory.resolve(FILE))) {
      MappedVocabulary.write(new HeapVocabulary(lowercaseWords), out);
      out.putInts(beginsWithCapitals(corpus) ? 1 : 0).endSection().finish();
    }
  }

  /// Counts each word only after a word or a comma, where its position does not determine its case.
  private static int[] countNonInitialWords(Corpus corpus) {
    Vocabulary vocabulary = corpus.vocabulary();
    boolean[] continues = new boolean[vocabulary.size()];
    for (int id = 0; id < continues.length; id++) {
      continues[id] = isWord(vocabulary.word(id)) || vocabulary.word(id).equals(",");
    }
    int[] counts = new int[vocabulary.size()];
    for (int sentence = 0; sentence < corpus.size(); sentence++) {
      for (int at = corpus.start(sentence) + 1; at < corpus.start(sentence + 1); at++) {
        counts[corpus.word(at)] += continues[corpus.word(at - 1)] ? 1 : 0;
      }
    }
    return counts;
  }

  /// Whether most sentences start with an uppercase letter. False for lowercased text and for
  /// scripts without case.
  private static boolean beginsWithCapitals(Corpus corpus) {
    int capitals = 0;
    int sentences = 0;
    for (int sentence = 0; sentence < corpus.size(); sentence++) {
      if (corpus.length(sentence) > 0) {
        int first = corpus.vocabulary().word(corpus.word(corpus.start(sentence))).codePointAt(0);
        sentences += Character.isLetter(first) ? 1 : 0;
        capitals += Character.isUpperCase(first) ? 1 : 0;
      }
    }
    return capitals > sentences - capitals;
  }

  @Override
  public Transform load(Path directory, Locale language, Arena arena) {
    SectionFile sections = FORMAT.open(directory.resolve(FILE), arena);
    return new Casing(
        new MappedVocabulary(sections, LOWERCASE_WORDS),
        sections.getSection(CAPITALIZES).getInt(0) == 1,
        language);
  }

  private record Casing(Vocabulary lowercaseWords, boolean capitals, Locale language)
      implements Transform {
    @Override
    public List<Token> apply(List<Token> tokens) {
      return mapFirstToken(tokens, this::truecase);
    }

    @Override
    public List<String> applyToStrings(List<String> tokens) {
      return mapFirstWord(tokens, this::truecase);
    }

    private String truecase(String word) {
      String lowercase = mapInitial(word, initial -> initial.toLowerCase(language));
      return lowercaseWords.id(lowercase) == Vocabulary.UNKNOWN ? word : lowercase;
    }

    @Override
    public List<Token> invert(List<Token> tokens, List<Token> source) {
      return capitals && !isFragment(source)
          ? mapFirstToken(tokens, word -> capitalizeWord(word, language))
          : tokens;
    }
  }

  /// Whether the first word is lowercase, as in a label or code. Its translation is not
  /// capitalized.
  private static boolean isFragment(List<Token> source) {
    for (Token token : source) {
      if (isWord(token.text())) {
        return Character.isLowerCase(token.text().codePointAt(0)) && !hasFixedCase(token.text());
      }
    }
    return false;
  }

  /// Capitalizes the first word of a sentence. This needs no trained model.
  public static List<String> capitalize(List<String> tokens, Locale language) {
    return mapFirstWord(tokens, word -> capitalizeWord(word, language));
  }

  private static String capitalizeWord(String word, Locale language) {
    return hasFixedCase(word) ? word : capitalizeInitial(word, language);
  }

  /// Whether `word` is a URL, an email address or a mixed-case name such as iPhone.
  private static boolean hasFixedCase(String word) {
    for (int i = 1; i < word.length() && word.charAt(i) != '-'; i++) {
      if (Character.isUpperCase(word.charAt(i))) {
        return true;
      }
    }
    return word.contains("@") || word.contains("://") || word.startsWith("www.");
  }

  /// Applies `mapper` to the first word, unless that word or an earlier token is verbatim.
  private static List<Token> mapFirstToken(List<Token> tokens, UnaryOperator<String> mapper) {
    List<Token> mapped = new ArrayList<>(tokens);
    for (int i = 0; i < tokens.size() && !tokens.get(i).verbatim(); i++) {
      Token token = tokens.get(i);
      if (isWord(token.text())) {
        mapped.set(i, token.withText(mapper.apply(token.text())));
        break;
      }
    }
    return mapped;
  }

  private static List<String> mapFirstWord(List<String> tokens, UnaryOperator<String> mapper) {
    List<String> mapped = new ArrayList<>(tokens);
    for (int i = 0; i < mapped.size(); i++) {
      if (isWord(mapped.get(i))) {
        mapped.set(i, mapper.apply(mapped.get(i)));
        break;
      }
    }
    return mapped;
  }

  private static boolean isWord(String token) {
    return Character.isLetterOrDigit(token.codePointAt(0));
  }

  private static String capitalizeInitial(String word, Locale language) {
    return mapInitial(word, initial -> initial.toUpperCase(language));
  }

  private static String mapInitial(String word, UnaryOperator<String> mapper) {
    int end = word.offsetByCodePoints(0, 1);
    return mapper.apply(word.substring(0, end)) + word.substring(end);
  }
}
