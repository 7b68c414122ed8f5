package org.tolkmt.lm.arpa;

import static java.nio.charset.StandardCharsets.UTF_8;

import it.unimi.dsi.fastutil.floats.FloatArrays;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tolkmt.api.Context;
import org.tolkmt.api.Progress;
import org.tolkmt.api.TolkException;
import org.tolkmt.core.Parallel;
import org.tolkmt.core.corpus.HeapVocabulary;
import org.tolkmt.core.corpus.WhiteSpace;
import org.tolkmt.core.io.Decimals;
import org.tolkmt.core.io.LineBatches;
import org.tolkmt.core.io.LineFormatException;
import org.tolkmt.core.io.LineReader;
import org.tolkmt.core.store.SpillFile;
import org.tolkmt.lm.ngram.ArpaWords;
import org.tolkmt.lm.ngram.ByteStrings;
import org.tolkmt.lm.ngram.ModelVocabulary;
import org.tolkmt.lm.ngram.NgramList;
import org.tolkmt.lm.ngram.NgramVisitor;
import org.tolkmt.lm.ngram.Ngrams;
import org.tolkmt.lm.ngram.WordIds;

/// Reads an ARPA file: the header and the unigrams sequentially, the higher orders in parallel.
public final class ArpaReader {
  private static final Pattern COUNT_LINE =
      Pattern.compile("ngram\\s+(\\d{1,3})\\s*=\\s*(\\d{1,10})");

  /// KenLM's log10 probability of the unknown word if the file has no `<unk>`. Also replaces −∞.
  private static final float MISSING_LOG10 = -100;

  /// The largest accepted log10 probability: IRSTLM rounds some probabilities to slightly above 1.
  private static final float ROUNDING_TOLERANCE = 1e-4f;

  private static final int MAX_COMMENT_LINES = 1000;

  private final LineReader lines;
  private final Context context;

  /// Interns the special tokens, then `<UNK>`, then the words.
  private final ByteStrings surfaceForms = new ByteStrings();

  private final List<String> words = new ArrayList<>();
  private final LongArrayList counts = new LongArrayList();
  private String tokenizer = ModelVocabulary.WHITE_SPACE;

  /// The last header or section line that was read.
  private String line = "";

  private ArpaReader(LineReader lines, Context context) {
    this.lines = lines;
    this.context = context;
    Stream.concat(ArpaWords.SPECIAL_TOKENS.stream(), Stream.of(ArpaWords.UPPERCASE_UNKNOWN))
        .map(specialToken -> specialToken.getBytes(UTF_8))
        .forEach(specialToken -> surfaceForms.intern(specialToken, 0, specialToken.length));
  }

  /// Reads `file`. `wordMapper` maps the file's words one-to-one to the model's words.
  public static Ngrams read(
      Path file,
      Charset encoding,
      UnaryOperator<List<String>> wordMapper,
      SpillFile spill,
      Context context) {
    NgramList ngrams;
    try (LineReader lines = LineReader.open(file, encoding)) {
      try {
        ngrams = new ArpaReader(lines, context).read(wordMapper, spill);
      } catch (LineFormatException e) {
        throw e.withLocation(file, Math.max(1, lines.getLineNumber()));
      }
    }
    return ngrams.sort(context);
  }

  private NgramList read(UnaryOperator<List<String>> wordMapper, SpillFile spill) {
    readHeader();
    long total = counts.longStream().sum();
    try (Progress.Task task =
        context.progress().start("Reading " + Path.of(lines.getName()).getFileName(), total)) {
      Unigrams unigrams = new Unigrams();
      readOrder(1, 1, task, batch -> parseNgrams(batch, 1, unigrams));
      ModelVocabulary vocabulary =
          new ModelVocabulary(new HeapVocabulary(wordMapper.apply(words)), tokenizer);
      NgramList ngrams =
          new NgramList(
              lines.getName(), vocabulary, counts.size(), unigrams.probabilities(), total, spill);
      ngrams.add(unigrams::visitAll);
      for (int order = 2; order <= counts.size(); order++) {
        int n = order;
        readOrder(
            n,
            context.threads(),
            task,
            batch -> ngrams.add(visitor -> parseNgrams(batch, n, visitor)));
      }
      requireLine("\\end\\");
      return ngrams;
    }
  }

  private void readHeader() {
    // Toolkits put comments before the header.
    while (!line.equals("\\data\\")) {
      if (!lines.hasNext() || lines.getLineNumber() > MAX_COMMENT_LINES) {
        throw new TolkException(
            lines.getName()
                + ": "
                + (lines.getLineNumber() == 0 ? "empty" : "text with no \\data\\ line")
                + ", where a language model is needed; make one with tolk lm train");
      }
      line = lines.next().strip();
      tokenizer =
          line.startsWith(ArpaWords.TOKENIZER_COMMENT)
              ? line.substring(ArpaWords.TOKENIZER_COMMENT.length())
              : tokenizer;
    }
    readNonBlankLine("the counts");
    for (Matcher count = COUNT_LINE.matcher(line);
        count.matches();
        count = COUNT_LINE.matcher(line)) {
      if (Integer.parseInt(count.group(1)) != counts.size() + 1
          || counts.size() == Ngrams.MAX_ORDER) {
        throw new LineFormatException(
            "the header's orders must be consecutive, from 1 to at most " + Ngrams.MAX_ORDER);
      }
      counts.add(Long.parseLong(count.group(2)));
      readNonBlankLine("the 1-grams");
    }
    if (counts.isEmpty()) {
      requireLine("ngram 1=N");
    }
  }

  private void readOrder(
      int n, int threads, Progress.Task task, Consumer<LineBatches.Batch> action) {
    requireLine("\\" + n + "-grams:");
    LineBatches batches = new LineBatches(lines, text -> text.stripLeading().startsWith("\\"));
    AtomicLong actualCount = new AtomicLong();
    Parallel.stream(
        threads,
        4,
        batches,
        batch -> {
          action.accept(batch);
          task.advance(batch.lines().size());
          return batch.lines().stream().filter(text -> !text.isBlank()).count();
        },
        actualCount::addAndGet);
    line =
        batches
            .getTerminator()
            .orElseThrow(() -> new LineFormatException("the file ends before \\end\\"))
            .strip();
    if (actualCount.get() != counts.getLong(n - 1)) {
      throw new LineFormatException(
          "the header declares "
              + counts.getLong(n - 1)
              + " "
              + n
              + "-grams, but there are "
              + actualCount);
    }
  }

  private void parseNgrams(LineBatches.Batch batch, int n, NgramVisitor visitor) {
    int[] ngram = new int[n];
    Fields fields = new Fields();
    batch.forEachLine(text -> {
      fields.split(text);
      if (fields.size() != n + 1 && fields.size() != n + 2) {
        throw new LineFormatException(
            "not a "
                + n
                + "-gram: expected a log probability, "
                + n
                + " words and an optional back-off weight");
      }
      // IRSTLM lists n-grams that predict <s>, which no query can reach.
      boolean reachable = true;
      for (int i = 0; i < n; i++) {
        ngram[i] = getWordId(fields, i + 1, n);
        reachable &= i == 0 || ngram[i] != WordIds.START;
      }
      float probability = parseLog10(fields.get(0));
      if (probability > ROUNDING_TOLERANCE) {
        throw new LineFormatException("the log probability " + fields.get(0) + " is above 0");
      }
      if (reachable) {
        visitor.visit(
            ngram, n, probability, fields.size() == n + 2 ? parseLog10(fields.get(n + 1)) : 0);
      }
    });
  }

  private int getWordId(Fields fields, int index, int n) {
    int internedId = surfaceForms.find(fields.bytes, fields.start(index), fields.end(index));
    if (internedId < 0 && n > 1) {
      throw new LineFormatException(
          "the word " + LineFormatException.quote(fields.get(index)) + " is not among the 1-grams");
    }
    if (internedId < 0) {
      internedId = surfaceForms.intern(fields.bytes, fields.start(index), fields.end(index));
      words.add(ArpaWords.unescape(fields.get(index)));
    }
    return internedId > WordIds.UNKNOWN ? internedId - 1 : internedId;
  }

  /// The fields of one line as byte ranges, which avoids allocating a string per word.
  private static final class Fields {
    byte[] bytes = {};
    private final IntArrayList bounds = new IntArrayList();

    void split(String line) {
      bytes = line.getBytes(UTF_8);
      WhiteSpace.findWords(bytes, bounds);
    }

    int size() {
      return bounds.size() / 2;
    }

    int start(int index) {
      return bounds.getInt(2 * index);
    }

    int end(int index) {
      return bounds.getInt(2 * index + 1);
    }

    String get(int index) {
      return new String(bytes, start(index), end(index) - start(index), UTF_8);
    }
  }

  private static float parseLog10(String word) {
    double value = word.equalsIgnoreCase("-inf") ? MISSING_LOG10 : Decimals.parse(word);
    if (Math.abs(value) > 1e6) {
      throw new LineFormatException(word + " is out of range for a log probability");
    }
    return (float) value;
  }

  private void readNonBlankLine(String expected) {
    do {
      if (!lines.hasNext()) {
        throw new LineFormatException("the file ends before " + expected);
      }
      line = lines.next().strip();
    } while (line.isEmpty());
  }

  private void requireLine(String expected) {
    if (!line.equals(expected)) {
      throw new LineFormatException(
          "expected " + expected + " but found " + LineFormatException.quote(line));
    }
  }

  /// The unigrams by word id. All are needed before higher-order n-grams can be partitioned.
  private final class Unigrams implements NgramVisitor {
    private final BitSet listed = new BitSet();
    private float[] probabilities = new float[WordIds.FIRST_WORD];
    private float[] backoffs = new float[WordIds.FIRST_WORD];

    @Override
    public void visit(int[] word, int n, float log10Probability, float log10Backoff) {
      int id = word[0];
      if (listed.get(id)) {
        throw new LineFormatException("this word is listed twice");
      }
      listed.set(id);
      probabilities = FloatArrays.grow(probabilities, id + 1);
      backoffs = FloatArrays.grow(backoffs, id + 1);
      probabilities[id] = log10Probability;
      backoffs[id] = log10Backoff;
    }

    /// A special token absent from the file gets the probability of the unknown word.
    float[] probabilities() {
      float unknown = listed.get(WordIds.UNKNOWN) ? probabilities[WordIds.UNKNOWN] : MISSING_LOG10;
      IntStream.range(0, WordIds.FIRST_WORD)
          .filter(specialToken -> !listed.get(specialToken))
          .forEach(specialToken -> probabilities[specialToken] = unknown);
      return Arrays.copyOf(probabilities, WordIds.FIRST_WORD + words.size());
    }

    void visitAll(NgramVisitor visitor) {
      listed.stream()
          .forEach(id -> visitor.visit(new int[] {id}, 1, probabilities[id], backoffs[id]));
    }
  }
}
