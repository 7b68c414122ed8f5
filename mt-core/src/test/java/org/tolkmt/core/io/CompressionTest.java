package org.tolkmt.core.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Base64;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CompressionTest {
  /** The output of {@code zstd -19} for {@link #SAMPLE}. */
  private static final byte[] COMPRESSED_SAMPLE =
      Base64.getDecoder()
          .decode(
              "KLUv/QRo/QMA8kcVE5CrDShc49u8u503bW7JyZld15y3b9WTm/c8VzxMvDd9qt5sn+hKzlfZ/VjnB2dZozRz9ooCbC/L1FOIZlW6Oc29MqURMBwLIjBnKJpDKCc4Q2IcATuoISS9/TewXQMRJAQ/QqDf/w6cglxgGmHFFKtEHRuA7LcZrAikKqH7yLI=");

  private static final String SAMPLE =
      IntStream.range(0, 60)
          .mapToObj(i -> "line " + i * i % 97 + " of the sample\n")
          .collect(joining());

  private static byte[] decompress(byte[] compressed) throws IOException {
    try (InputStream in = Compression.ZSTD.decompress(new ByteArrayInputStream(compressed))) {
      return in.readAllBytes();
    }
  }

  @Test
  void readsTheReferenceEncodersOutput() throws IOException {
    assertThat(new String(decompress(COMPRESSED_SAMPLE), UTF_8)).isEqualTo(SAMPLE);
  }

  @Test
  void roundTripsDataOfAnyLengthAndEntropy() throws IOException {
    Random random = new Random(1);
    for (int trial = 0; trial < 200; trial++) {
      byte[] data = new byte[random.nextInt(1 << (trial % 20))];
      int alphabetSize = 1 << random.nextInt(9);
      for (int i = 0; i < data.length; i++) {
        data[i] = (byte) random.nextInt(alphabetSize);
      }
      ByteArrayOutputStream compressed = new ByteArrayOutputStream();
      try (OutputStream out = Compression.ZSTD.compress(compressed)) {
        out.write(data);
      }
      assertThat(decompress(compressed.toByteArray())).isEqualTo(data);
    }
  }

  @Test
  void aCorruptByteAfterTheFrameHeaderIsAnIoException() {
    for (int index = 6; index < COMPRESSED_SAMPLE.length; index++) {
      byte[] corrupt = COMPRESSED_SAMPLE.clone();
      corrupt[index] ^= 0x55;
      assertThatIOException().as("byte %d", index).isThrownBy(() -> decompress(corrupt));
    }
  }
}
