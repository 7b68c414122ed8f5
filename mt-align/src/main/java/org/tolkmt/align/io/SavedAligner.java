package org.tolkmt.align.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.foreign.Arena;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.tolkmt.api.Spec;
import org.tolkmt.api.align.ModelAligner;
import org.tolkmt.core.io.AtomicFile;
import org.tolkmt.core.io.TemporaryDirectory;
import org.tolkmt.core.store.FileFormat;
import org.tolkmt.core.store.ResourceArena;
import org.tolkmt.core.store.Section;
import org.tolkmt.core.store.SectionFile;
import org.tolkmt.core.store.SectionWriter;

/// A trained aligner's file: one section for each of the three specs, then one with the bytes of
/// [ModelAligner.Model#save], whose format only its aligner knows.
public record SavedAligner(Spec aligner, Spec tokenizer, Spec symmetrizer, Section modelBytes) {
  private static final int ALIGNER = 0;
  private static final int TOKENIZER = 1;
  private static final int SYMMETRIZER = 2;
  private static final int MODEL = 3;

  private static final FileFormat FORMAT = new FileFormat("saved aligner", 1);
  private static final int BUFFER_SIZE = 1 << 16;

  /// Writes `model` and the three specs to `file` atomically.
  public static void write(
      Path file, Spec aligner, Spec tokenizer, Spec symmetrizer, ModelAligner.Model model) {
    AtomicFile.create(
        file,
        temporaryFile -> {
          try (TemporaryDirectory temporary = TemporaryDirectory.createBeside(temporaryFile);
              SectionWriter out = FORMAT.create(temporaryFile)) {
            for (Spec spec : List.of(aligner, tokenizer, symmetrizer)) {
              byte[] bytes = spec.toString().getBytes(UTF_8);
              out.putBytes(bytes, 0, bytes.length).endSection();
            }
            Path modelFile = temporary.getPath().resolve("model");
            model.save(modelFile);
            try (InputStream in = Files.newInputStream(modelFile)) {
              byte[] buffer = new byte[BUFFER_SIZE];
              for (int length = in.read(buffer); length >= 0; length = in.read(buffer)) {
                out.putBytes(buffer, 0, length);
              }
            }
            out.endSection().finish();
          }
        });
  }

  /// Opens `file`. Returns empty for any other kind of file, such as a model without specs.
  public static Optional<SavedAligner> read(Path file) {
    if (!FileFormat.detectKind(file).equals(Optional.of(FORMAT.kind()))) {
      return Optional.empty();
    }
    SectionFile sections = FORMAT.open(file, Arena.ofAuto());
    return Optional.of(
        new SavedAligner(
            Spec.parse(sections.getSection(ALIGNER).toText()),
            Spec.parse(sections.getSection(TOKENIZER).toText()),
            Spec.parse(sections.getSection(SYMMETRIZER).toText()),
            sections.getSection(MODEL)));
  }

  /** Loads the model from a temporary file, which exists until {@code action} returns. */
  public void withModel(ModelAligner loader, Consumer<ModelAligner.Model> action)
      throws IOException {
    try (TemporaryDirectory temporary = TemporaryDirectory.create();
        Arena arena = new ResourceArena()) {
      Path modelFile = temporary.getPath().resolve("model");
      try (OutputStream out = Files.newOutputStream(modelFile)) {
        for (long offset = 0; offset < modelBytes.getByteSize(); offset += BUFFER_SIZE) {
          int length = (int) Math.min(BUFFER_SIZE, modelBytes.getByteSize() - offset);
          out.write(modelBytes.getBytes(offset, length));
        }
      }
      action.accept(loader.load(modelFile, arena));
    }
  }
}
