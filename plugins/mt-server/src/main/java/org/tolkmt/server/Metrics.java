package org.tolkmt.server;

import io.javalin.http.Context;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.core.metrics.Histogram;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Objects;
import java.util.function.DoubleSupplier;

/// The server's Prometheus metrics. No label contains client-supplied text.
final class Metrics {
  private static final String ROUTE = "route";

  private final PrometheusRegistry registry = new PrometheusRegistry();
  private final Histogram requestDuration =
      Histogram.builder()
          .name("tolk_request_duration_seconds")
          .help("Time from a request's arrival to its response")
          .labelNames(ROUTE, "status")
          .classicOnly()
          .withoutExemplars()
          .register(registry);

  Metrics(RequestScheduler scheduler) {
    registerGauge(
        "tolk_requests_in_hand",
        "Requests that are queued or being translated",
        scheduler::getPendingRequestCount);
    registerGauge(
        "tolk_heap_used_bytes",
        "The Java heap in use, garbage included",
        () -> Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory());
  }

  private void registerGauge(String name, String help, DoubleSupplier value) {
    GaugeWithCallback.builder()
        .name(name)
        .help(help)
        .callback(out -> out.call(value.getAsDouble()))
        .register(registry);
  }

  /// Sets the `route` label under which the request is recorded.
  static void setRouteLabel(Context http, String route) {
    http.attribute(ROUTE, route);
  }

  void record(Context http, float millis) {
    requestDuration
        .labelValues(
            Objects.requireNonNullElse(http.attribute(ROUTE), "other"),
            Integer.toString(http.statusCode()))
        .observe(millis / 1000.0);
  }

  void write(Context http) throws IOException {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    PrometheusTextFormatWriter.create().write(text, registry.scrape());
    http.contentType(PrometheusTextFormatWriter.CONTENT_TYPE).result(text.toByteArray());
  }
}
