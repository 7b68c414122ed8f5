package org.tolkmt.cli.base;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.tolkmt.api.TolkException;
import org.tolkmt.core.io.AtomicFile;

/// Writes result lines as UTF-8, with line feeds.
public final class Output {
  private final Writer writer;
  private final Object name;

  /// Thrown when the reader of the pipe has closed it, as `head` does.
  public static final class BrokenPipeException extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private Output(Writer writer, Object name) {
    this.writer = writer;
    this.name = name;
  }

  private Output(OutputStream out, Object name) {
    this(new BufferedWriter(new OutputStreamWriter(out, UTF_8), 1 << 16), name);
  }

  static void writeTo(OutputStream standardOutput, Consumer<Output> content) {
    new Output(standardOutput, "standard output").writeAndFlush(content);
  }

  public static void writeTo(Path file, List<Path> inputs, Consumer<Output> content) {
    AtomicFile.requireSeparate(file, inputs);
    AtomicFile.write(file, out -> new Output(out, file).writeAndFlush(content));
  }

  private void writeAndFlush(Consumer<Output> content) {
    content.accept(this);
    flush();
  }

  public void writeLine(String text) {
    writeText(text);
    writeText("\n");
  }

  /// Writes `text` without appending a line feed.
  public void writeText(String text) {
    try {
      writer.write(text);
    } catch (IOException e) {
      throw translateException(e);
    }
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation would be one more dependency.
  public void formatLine(String format, Object... arguments) {
    writeLine(String.format(Locale.ROOT, format, arguments));
  }

  public void flush() {
    try {
      writer.flush();
    } catch (IOException e) {
      throw translateException(e);
    }
  }

  /// Only the exception's message distinguishes a broken pipe from a full disk.
  private RuntimeException translateException(IOException e) {
    return String.valueOf(e.getMessage()).contains("pipe")
        ? new BrokenPipeException()
        : TolkException.fromIoException(name, e);
  }
}
