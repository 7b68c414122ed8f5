package org.tolkmt.benchmarks;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/// An SVG line chart with labelled points. The x axis starts at 0.
final class Plot {
  private static final List<String> COLOURS = List.of("#b3541e", "#1f6fb2", "#2e7d32", "#6a4c93");
  private static final int LEFT = 80;
  private static final int RIGHT = 600;
  private static final int TOP = 30;
  private static final int BOTTOM = 320;
  private static final int TICK_COUNT = 4;

  private final String xTitle;
  private final String yTitle;
  private final Map<String, List<Point>> series = new LinkedHashMap<>();
  private final DoubleSummaryStatistics xs = new DoubleSummaryStatistics();
  private final DoubleSummaryStatistics ys = new DoubleSummaryStatistics();

  private record Point(String label, double x, double y) {}

  Plot(String xTitle, String yTitle) {
    this.xTitle = xTitle;
    this.yTitle = yTitle;
  }

  void add(String name, String label, double x, double y) {
    series.computeIfAbsent(name, key -> new ArrayList<>()).add(new Point(label, x, y));
    xs.accept(x);
    ys.accept(y);
  }

  String toSvg() {
    StringBuilder svg =
        new StringBuilder(
            """
            <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 660 380" font-family="sans-serif" font-size="12">
            <rect width="660" height="380" fill="white"/>
            """);
    for (int tick = 0; tick <= TICK_COUNT; tick++) {
      double x = xs.getMax() * tick / TICK_COUNT;
      double y = ys.getMin() + (ys.getMax() - ys.getMin()) * tick / TICK_COUNT;
      svg.append(
          formatPolyline(List.of(new Point("", 0, y), new Point("", xs.getMax(), y)), "#ddd"));
      svg.append(formatText(toPixelX(x) - 6, BOTTOM + 32, "black", Long.toString(Math.round(x))));
      svg.append(
          formatText(LEFT - 60, toPixelY(y) + 4, "black", String.format(Locale.ROOT, "%.2f", y)));
    }
    svg.append(formatText((LEFT + RIGHT) / 2 - 60, BOTTOM + 50, "black", xTitle))
        .append(formatText(LEFT - 60, TOP - 15, "black", yTitle));
    int index = 0;
    for (Map.Entry<String, List<Point>> entry : series.entrySet()) {
      String colour = COLOURS.get(index++ % COLOURS.size());
      svg.append(formatPolyline(entry.getValue(), colour))
          .append(formatText(LEFT + 10, TOP + 18 * index, colour, entry.getKey()));
      for (Point point : entry.getValue()) {
        svg.append(
            "<circle r=\"3\" cx=\""
                + toPixelX(point.x)
                + "\" cy=\""
                + toPixelY(point.y)
                + "\" fill=\""
                + colour
                + "\"/>\n");
        svg.append(formatText(toPixelX(point.x) + 5, toPixelY(point.y) + 14, colour, point.label));
      }
    }
    return svg.append("</svg>\n").toString();
  }

  private String formatPolyline(List<Point> points, String colour) {
    String path =
        points.stream()
            .map(point -> toPixelX(point.x) + "," + toPixelY(point.y))
            .collect(Collectors.joining(" "));
    return "<polyline fill=\"none\" stroke=\"" + colour + "\" points=\"" + path + "\"/>\n";
  }

  private static String formatText(long x, long y, String colour, String text) {
    return "<text x=\"" + x + "\" y=\"" + y + "\" fill=\"" + colour + "\">" + text + "</text>\n";
  }

  private long toPixelX(double x) {
    return Math.round(LEFT + (RIGHT - LEFT) * x / xs.getMax());
  }

  private long toPixelY(double y) {
    return Math.round(BOTTOM - (BOTTOM - TOP) * (y - ys.getMin()) / (ys.getMax() - ys.getMin()));
  }
}
