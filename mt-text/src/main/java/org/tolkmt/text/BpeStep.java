package org.tolkmt.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.auto.service.AutoService;
import java.io.ByteArrayInputStream;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.Context;
import org.tolkmt.api.Setting;
import org.tolkmt.api.text.Corpus;
import org.tolkmt.api.text.TextStep;
import org.tolkmt.api.text.Token;
import org.tolkmt.core.io.LineReader;
import org.tolkmt.core.store.FileFormat;
import org.tolkmt.core.store.Section;
import org.tolkmt.core.store.SectionWriter;

/// The text step that learns and applies [BpeCodes].
@AutoService(TextStep.class)
public final class BpeStep extends AbstractComponent implements TextStep {
  private static final FileFormat FORMAT = new FileFormat("BPE codes", 1);
  private static final String FILE = "codes.bin";

  private final Setting<Integer> merges =
      integer("merges", 10_000, 0, Integer.MAX_VALUE, "number of merge operations");

  public BpeStep() {
    super("bpe", "splits words into subwords by byte pair encoding");
  }

  @Override
  public void train(Corpus corpus, Locale language, Path directory, Context context) {
    byte[] text = String.join("\n", BpeCodes.learn(corpus, merges.get()).toLines()).getBytes(UTF_8);
    try (SectionWriter out = FORMAT.create(directory.resolve(FILE))) {
      out.putBytes(text, 0, text.length).endSection().finish();
    }
  }

  @Override
  public Transform load(Path directory, Locale language, Arena arena) {
    Section text = FORMAT.open(directory.resolve(FILE), arena).getSection(0);
    BpeCodes codes =
        BpeCodes.read(LineReader.open(new ByteArrayInputStream(text.toBytes()), FILE, UTF_8));
    return new SubwordTransform() {
      @Override
      public void split(String word, List<String> subwords) {
        subwords.addAll(codes.getSubwords(word));
      }

      @Override
      public List<Token> invert(List<Token> tokens, List<Token> source) {
        return BpeCodes.joinTokens(tokens);
      }
    };
  }
}
