package org.tolkmt.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.nio.file.Path;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import org.tolkmt.core.io.Decimals;
import org.tolkmt.core.io.LineReader;

/** Compares two ARPA files that have tabs between their fields, by hashes of the n-grams. */
record ArpaDifference(long shared, long unshared, double largestDifference) {
  static ArpaDifference of(Path first, Path second) {
    Long2LongOpenHashMap values = new Long2LongOpenHashMap();
    forEachNgram(
        first,
        fields ->
            values.put(
                hash(fields[1]),
                (long) Float.floatToRawIntBits(parseField(fields, 0)) << 32
                    | Integer.toUnsignedLong(Float.floatToRawIntBits(parseField(fields, 2)))));
    long size = values.size();
    LongAdder unmatchedCount = new LongAdder();
    double[] largest = {0};
    forEachNgram(
        second,
        fields -> {
          long key = hash(fields[1]);
          if (!values.containsKey(key)) {
            unmatchedCount.increment();
            return;
          }
          long packedValues = values.remove(key);
          largest[0] =
              Math.max(
                  largest[0],
                  Math.abs(
                      Float.intBitsToFloat((int) (packedValues >>> 32)) - parseField(fields, 0)));
          largest[0] =
              Math.max(
                  largest[0],
                  Math.abs(Float.intBitsToFloat((int) packedValues) - parseField(fields, 2)));
        });
    return new ArpaDifference(
        size - values.size(), values.size() + unmatchedCount.sum(), largest[0]);
  }

  private static void forEachNgram(Path file, Consumer<String[]> action) {
    try (LineReader lines = LineReader.open(file, UTF_8)) {
      lines.forEachRemaining(line -> {
        if (line.indexOf('\t') >= 0) {
          action.accept(line.split("\t", -1));
        }
      });
    }
  }

  private static float parseField(String[] fields, int index) {
    return index < fields.length ? (float) Decimals.parse(fields[index]) : 0;
  }

  private static long hash(String ngram) {
    long hash = 0;
    for (int i = 0; i < ngram.length(); i++) {
      hash = HashCommon.mix(hash + ngram.charAt(i));
    }
    return hash;
  }
}
