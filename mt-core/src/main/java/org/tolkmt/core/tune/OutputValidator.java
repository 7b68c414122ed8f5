package org.tolkmt.core.tune;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.Context;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.search.FeatureSchema;
import org.tolkmt.api.search.FeatureVector;
import org.tolkmt.api.tune.CandidatePool;
import org.tolkmt.api.tune.Metric;
import org.tolkmt.api.tune.Tuner;

/** Checks the numbers that components return, so that an error names the faulty component. */
public final class OutputValidator {
  private OutputValidator() {}

  /** Calls {@link Tuner#optimize}, and requires one finite weight for each in {@code start}. */
  public static double[] optimizeWeights(
      Tuner tuner, CandidatePool pool, double[] start, Context context) {
    double[] weights = tuner.optimize(pool, start, context);
    requireFinite("tuner", tuner.name(), "weights", weights, start.length);
    return weights;
  }

  /** Returns the {@link Metric#quality} of {@code statistics}, which must be finite. */
  public static double computeQuality(Metric metric, double[] statistics) {
    double quality = metric.quality(statistics);
    if (!Double.isFinite(quality)) {
      throw createError(
          "metric",
          metric.name(),
          "the score " + quality + " for the statistics " + Arrays.toString(statistics));
    }
    return quality;
  }

  /** Requires {@code expectedLength} finite {@code values}, which errors call {@code label}. */
  public static void requireFinite(
      String service, String name, String label, double @Nullable [] values, int expectedLength) {
    if (values == null) {
      throw createError(service, name, "null instead of " + label);
    }
    requireLength(service, name, label, values.length, expectedLength);
    for (int i = 0; i < values.length; i++) {
      if (!Double.isFinite(values[i])) {
        throw createError(
            service,
            name,
            values[i] + " at index " + i + " of its " + label + "; expected a finite number");
      }
    }
  }

  /** Requires a matrix of finite values with the given dimensions. */
  public static void requireFinite(
      String service, String name, float[][] rows, int rowCount, int columnCount) {
    requireLength(service, name, "rows of values", rows.length, rowCount);
    for (float[] row : rows) {
      double[] values = IntStream.range(0, row.length).mapToDouble(i -> row[i]).toArray();
      requireFinite(service, name, "values", values, columnCount);
    }
  }

  /** Requires that all of a translation's feature {@code values} are finite. */
  public static void requireFinite(FeatureSchema schema, FeatureVector values) {
    if (isFinite(values)) {
      return;
    }
    for (FeatureSchema.Entry feature : schema.entries()) {
      FeatureVector own = feature.slice(values);
      if (!isFinite(own)) {
        throw createError(
            "feature",
            feature.name(),
            "the values "
                + Arrays.toString(own.dense())
                + (own.sparse().isEmpty() ? "" : " and " + own.sparse())
                + "; expected finite numbers");
      }
    }
  }

  private static boolean isFinite(FeatureVector values) {
    for (float value : values.dense()) {
      if (!Float.isFinite(value)) {
        return false;
      }
    }
    return values.sparse().values().stream().allMatch(Float::isFinite);
  }

  private static void requireLength(
      String service, String name, String label, int length, int expectedLength) {
    if (length != expectedLength) {
      throw createError(service, name, length + " " + label + "; expected " + expectedLength);
    }
  }

  private static TolkException createError(String service, String name, String result) {
    return new TolkException("the " + service + " '" + name + "' returned " + result);
  }
}
