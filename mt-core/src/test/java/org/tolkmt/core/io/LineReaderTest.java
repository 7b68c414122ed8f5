package org.tolkmt.core.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tolkmt.api.TolkException;
import org.tolkmt.core.Plugins;

class LineReaderTest {
  private static final List<String> LINES =
      List.of("Größe", "", "a\rb\u0085c\u2028d\fe\0f", "👩‍👩‍👧");

  @TempDir Path directory;

  private List<String> read(byte[] bytes) throws IOException {
    return LineReader.readAll(Files.write(directory.resolve("text"), bytes), UTF_8);
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void ignoresByteOrderMarksAndLineEndingStyle(String encoding) throws IOException {
    Charset charset = Charset.forName(encoding);
    assertThat(read(("\ufeff" + String.join("\r\n", LINES) + "\r\n").getBytes(charset)))
        .isEqualTo(LINES);
    assertThat(read(("\ufeff" + String.join("\n", LINES)).getBytes(charset))).isEqualTo(LINES);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a", "a.gz", "a.bz2", "a.xz", "a.zst"})
  void readsWhatIsWrittenInChunks(String name) {
    Path file = directory.resolve(name);
    ChunkedFile.write(
        file,
        LINES.size() + 1,
        Plugins.defaultContext(),
        (chunk, index) -> {
          if (index > 0) {
            chunk.getBuffer().putBytes(LINES.get(index - 1).getBytes(UTF_8));
            chunk.endLine();
          }
        });
    assertThat(LineReader.readAll(file, UTF_8)).isEqualTo(LINES);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.gz", "a.bz2", "a.xz", "a.zst"})
  void aTruncatedArchiveIsAnErrorThatNamesIt(String name) throws IOException {
    Path file = directory.resolve(name);
    AtomicFile.write(
        file,
        out ->
            out.write(
                IntStream.range(0, 9999)
                    .mapToObj(i -> i + "\n")
                    .collect(Collectors.joining())
                    .getBytes(UTF_8)));
    Files.write(file, Arrays.copyOf(Files.readAllBytes(file), (int) Files.size(file) / 2));
    assertThatThrownBy(() -> LineReader.readAll(file, UTF_8))
        .isInstanceOf(TolkException.class)
        .hasMessageContaining(name);
  }

  @Test
  void aMalformedByteIsReportedOnItsLine() {
    byte[] latin1 = ("fine\n".repeat(30_000) + "Größe\n").getBytes(StandardCharsets.ISO_8859_1);
    assertThatThrownBy(() -> read(latin1))
        .hasMessageContainingAll("text, line 30001", "--encoding");
  }

  @Test
  void rejectsAnUnboundedLine() {
    InputStream endless =
        new org.apache.commons.io.input.InfiniteCircularInputStream(new byte[] {'a'});
    assertThatThrownBy(() -> LineReader.open(endless, "pipe", UTF_8).next())
        .hasMessageContaining("1,000,000");
  }

  @Test
  void aShortFirstLineNeedsNoFurtherInput() throws IOException {
    PipedOutputStream pipe = new PipedOutputStream();
    PipedInputStream in = new PipedInputStream(pipe);
    pipe.write('\n');
    org.junit.jupiter.api.Assertions.assertTimeoutPreemptively(
        Duration.ofSeconds(30),
        () -> assertThat(LineReader.open(in, "pipe", UTF_8).next()).isEmpty());
  }

  @Test
  void aFailedWriteKeepsTheOldFile() throws IOException {
    Path file = Files.writeString(directory.resolve("out"), "old");
    assertThatThrownBy(() ->
            AtomicFile.write(
                file,
                out -> {
                  out.write('n');
                  throw new IOException("No space left on device");
                }))
        .hasMessageContainingAll("out", "No space");
    assertThat(file).hasContent("old");
    assertThat(directory.toFile().list()).containsExactly("out");
  }
}
