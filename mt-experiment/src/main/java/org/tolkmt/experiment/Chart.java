package org.tolkmt.experiment;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// A line chart, in SVG coordinates.
///
/// @param lines the data lines, in drawing order
/// @param xTicks the ticks of the horizontal axis
/// @param yTicks the ticks of the vertical axis
record Chart(List<Line> lines, List<Tick> xTicks, List<Tick> yTicks) {
  static final int WIDTH = 640;
  static final int HEIGHT = 300;
  static final int LEFT = 48;
  static final int RIGHT = WIDTH - 24;
  static final int TOP = 12;
  static final int BOTTOM = HEIGHT - 48;

  private static final int TICK_COUNT = 5;

  /// The y values of the system with index `system`, one per x tick, starting at the first.
  record Series(int system, List<Double> values) {}

  record Point(long x, long y, double value) {}

  record Line(int system, List<Point> points) {
    String formatPoints() {
      return points.stream().map(point -> point.x + "," + point.y).collect(Collectors.joining(" "));
    }
  }

  record Tick(long position, String label) {}

  static Chart of(List<Series> series, List<String> labels) {
    DoubleSummaryStatistics range =
        series.stream()
            .flatMap(each -> each.values.stream())
            .mapToDouble(value -> value)
            .summaryStatistics();
    double step = roundUpStep(Math.max(0.1, range.getMax() - range.getMin()) / TICK_COUNT);
    double axisMinimum = Math.floor(range.getMin() / step) * step;
    int stepCount = Math.max(1, (int) Math.ceil((range.getMax() - axisMinimum) / step));
    IntToDoubleFunction x = k -> LEFT + (RIGHT - LEFT) * (k + 0.5) / labels.size();
    DoubleUnaryOperator y =
        value -> BOTTOM - (BOTTOM - TOP) * (value - axisMinimum) / (stepCount * step);
    List<Line> lines = new ArrayList<>();
    for (Series each : series) {
      List<Point> points = new ArrayList<>();
      each.values.forEach(value ->
          points.add(
              new Point(
                  Math.round(x.applyAsDouble(points.size())),
                  Math.round(y.applyAsDouble(value)),
                  value)));
      lines.add(new Line(each.system, points));
    }
    return new Chart(
        lines,
        IntStream.range(0, labels.size())
            .mapToObj(k -> new Tick(Math.round(x.applyAsDouble(k)), labels.get(k)))
            .toList(),
        IntStream.rangeClosed(0, stepCount)
            .mapToDouble(k -> axisMinimum + k * step)
            .mapToObj(value ->
                new Tick(
                    Math.round(y.applyAsDouble(value)),
                    Report.formatNumber(value, step < 1 ? 2 : 0)))
            .toList());
  }

  /// Rounds `step` up to 1, 2 or 5 times a power of ten.
  private static double roundUpStep(double step) {
    double power = Math.pow(10, Math.floor(Math.log10(step)));
    return power
        * IntStream.of(1, 2, 5).filter(factor -> factor * power >= step).findFirst().orElse(10);
  }
}
