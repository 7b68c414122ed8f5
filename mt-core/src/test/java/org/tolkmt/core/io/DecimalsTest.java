package org.tolkmt.core.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tolkmt.core.store.ByteWriter;

class DecimalsTest {
  private static String write(double value, int precision) {
    ByteWriter out = new ByteWriter();
    Decimals.write(value, precision, out);
    return new String(out.array(), 0, out.size(), UTF_8);
  }

  @ParameterizedTest
  @CsvSource({
    "0,0",
    "1,1",
    "0.5,0.5",
    "0.33333333,0.333333",
    "0.9999999,1",
    "0.0001,0.0001",
    "0.00009999999,0.0001",
    "0.0000136502,1.36502e-05",
    "-12.5,-12.5",
    "100,100",
    "1234567,1.23457e+06",
    "3.72e-44,3.72e-44"
  })
  void writesAsPrintfDoes(double value, String expected) {
    assertThat(write(value, 6)).isEqualTo(expected);
  }

  @Test
  void agreesWithTheJdkOnRandomNumbers() {
    Random random = new Random(1);
    for (int i = 0; i < 20_000; i++) {
      double value = random.nextGaussian() * Math.pow(10, random.nextInt(50) - 40);
      String text = write(value, 8);
      assertThat(new BigDecimal(text))
          .isEqualByComparingTo(new BigDecimal(value).round(new MathContext(8)));
      assertThat(Decimals.parse(text)).isEqualTo(Double.parseDouble(text));
      assertThat(Decimals.parse(Double.toString(value))).isEqualTo(value);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "-", ".", "0,5", "1e", "1.2.3", "NaN", "Infinity", "1e999", "0x1p3", "1f"})
  void rejectsNonNumericTokens(String word) {
    assertThatThrownBy(() -> Decimals.parse(word)).isInstanceOf(LineFormatException.class);
  }
}
