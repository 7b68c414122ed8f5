package org.tolkmt.core.io;

import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.tolkmt.core.store.ByteWriter;

/// Fast decimal parsing and formatting, for tables with millions of lines.
public final class Decimals {
  private static final int MAX_EXACT_POWER = 22;
  private static final int MAX_EXACT_DIGITS = 15;
  private static final double[] POWERS =
      IntStream.rangeClosed(0, 100).mapToDouble(n -> Double.parseDouble("1e" + n)).toArray();
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d+(\\.\\d*)?|\\.\\d+)([eE][-+]?\\d+)?");

  private Decimals() {}

  /// Parses a decimal number with an optional exponent.
  ///
  /// @throws LineFormatException if `token` is not a finite decimal number
  public static double parse(String token) {
    int i = token.startsWith("-") ? 1 : 0;
    long digits = 0;
    int count = 0;
    int point = -1;
    for (; i < token.length() && count < MAX_EXACT_DIGITS; i++) {
      char c = token.charAt(i);
      if (c >= '0' && c <= '9') {
        digits = 10 * digits + (c - '0');
        count++;
      } else if (c == '.' && point < 0) {
        point = count;
      } else {
        break;
      }
    }
    int scale = point < 0 ? 0 : count - point;
    if (i + 4 == token.length()
        && token.startsWith("e-", i)
        && isDigit(token, i + 2)
        && isDigit(token, i + 3)) {
      scale += Integer.parseInt(token, i + 2, i + 4, 10);
      i += 4;
    }
    // Dividing two exact doubles rounds correctly. Other cases fall back to Double.parseDouble.
    if (i == token.length() && count > 0 && scale <= MAX_EXACT_POWER) {
      return (token.startsWith("-") ? -digits : digits) / POWERS[scale];
    }
    if (!NUMBER.matcher(token).matches() || Double.isInfinite(Double.parseDouble(token))) {
      throw new LineFormatException(LineFormatException.quote(token) + " is not a number");
    }
    return Double.parseDouble(token);
  }

  private static boolean isDigit(String token, int index) {
    return token.charAt(index) >= '0' && token.charAt(index) <= '9';
  }

  /// Formats `value` as C's `%g` does. Its magnitude must be 0, or between 1e-80 and 1e80.
  public static void write(double value, int precision, ByteWriter out) {
    if (value == 0) {
      out.putByte('0');
      return;
    }
    if (value < 0) {
      out.putByte('-');
    }
    double magnitude = Math.abs(value);
    // Estimated from the binary exponent; it is exact or too small by 1.
    int exponent = Math.floorDiv(Math.getExponent(magnitude) * 30_103, 100_000);
    long digits = scale(magnitude, precision - 1 - exponent);
    while (digits >= POWERS[precision]) {
      digits = scale(magnitude, precision - 1 - ++exponent);
    }
    boolean scientific = exponent < -4 || exponent >= precision;
    int decimals = precision - 1 - (scientific ? 0 : exponent);
    for (; decimals > 0 && digits % 10 == 0; decimals--) {
      digits /= 10;
    }
    long unit = (long) POWERS[decimals];
    write(digits / unit, out);
    if (decimals > 0) {
      writePadded(digits % unit, decimals, out.putByte('.'));
    }
    if (scientific) {
      writePadded(Math.abs(exponent), 2, out.putByte('e').putByte(exponent < 0 ? '-' : '+'));
    }
  }

  /// Formats a non-negative integer.
  public static void write(long value, ByteWriter out) {
    writePadded(value, 1, out);
  }

  private static void writePadded(long value, int width, ByteWriter out) {
    int length = width;
    while (value >= POWERS[length]) {
      length++;
    }
    int start = out.grow(length);
    long remaining = value;
    for (int i = start + length - 1; i >= start; i--, remaining /= 10) {
      out.array()[i] = (byte) ('0' + remaining % 10);
    }
  }

  private static long scale(double magnitude, int power) {
    return (long) Math.rint(power >= 0 ? magnitude * POWERS[power] : magnitude / POWERS[-power]);
  }
}
