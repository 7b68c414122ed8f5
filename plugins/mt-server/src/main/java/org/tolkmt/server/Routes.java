package org.tolkmt.server;

import static java.util.Objects.requireNonNull;

import io.javalin.config.RoutesConfig;
import io.javalin.http.ContentType;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.UsageException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

/// Registers the HTTP routes, which `openapi.json` describes.
record Routes(
    Models models,
    AccessPolicy access,
    Limits limits,
    RequestScheduler scheduler,
    Metrics metrics) {
  private static final Logger LOG = LoggerFactory.getLogger(Routes.class);
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final List<String> STATIC_FILES =
      List.of(
          "index.html",
          "style.css",
          "app.js",
          "api.js",
          "dom.js",
          "grid.js",
          "phrases.js",
          "ranking.js",
          "lookups.js",
          "icon.svg",
          "openapi.json");
  private static final Map<String, String> HEADERS =
      Map.of(
          "Content-Security-Policy",
              "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
          "Cross-Origin-Resource-Policy", "same-origin",
          "X-Content-Type-Options", "nosniff",
          "Cache-Control", "no-store");

  void addTo(RoutesConfig routes) {
    routes.before(http -> {
      HEADERS.forEach(http::header);
      access.requireSameOrigin(http);
    });
    STATIC_FILES.forEach(
        name -> routes.get("/" + name.replace("index.html", ""), createFileHandler(name)));

    LibreApi libre = new LibreApi(models, limits);
    routes.get("/health", http -> sendJson(http, JSON.createObjectNode().put("status", "ok")));
    routes.get("/languages", http -> sendJson(http, libre.listLanguages()));
    routes.get(
        "/metrics",
        http -> {
          access.requireKey(new RequestParameters(http, limits));
          metrics.write(http);
        });
    addPostRoute(routes, "/translate", libre::translate);
    addPostRoute(routes, "/detect", (request, permit) -> libre.detect(request));

    InspectionApi inspection = new InspectionApi(models, limits);
    Map.<String, Function<RequestParameters, JsonNode>>of(
            "n-best",
            inspection::getNBest,
            "complete",
            inspection::completePrefix,
            "align",
            inspection::alignPair,
            "phrases",
            inspection::lookUpPhrase,
            "next-words",
            inspection::predictNextWords)
        .forEach((name, handler) ->
            addPostRoute(
                routes,
                "/api/" + name,
                (request, permit) -> permit.run(() -> handler.apply(request))));

    CorrectionsApi corrections = new CorrectionsApi(models);
    addPostRoute(routes, "/api/learn", (request, permit) -> corrections.addCorrection(request));
    addPostRoute(routes, "/api/forget", (request, permit) -> corrections.removeCorrection(request));
    addPostRoute(
        routes, "/api/corrections", (request, permit) -> corrections.listCorrections(request));

    routes.exception(
        HttpResponseException.class,
        (e, http) -> sendError(http, e.getStatus(), String.valueOf(e.getMessage())));
    routes.exception(
        UsageException.class,
        (e, http) ->
            sendError(http, HttpStatus.BAD_REQUEST.getCode(), String.valueOf(e.getMessage())));
    routes.exception(Exception.class, Routes::handleUnexpectedError);
  }

  private void addPostRoute(
      RoutesConfig routes,
      String path,
      BiFunction<RequestParameters, RequestScheduler.Permit, JsonNode> handler) {
    routes.post(
        path,
        http -> {
          Metrics.setRouteLabel(http, path);
          RequestParameters request = new RequestParameters(http, limits);
          access.requireKey(request);
          try (RequestScheduler.Permit permit = scheduler.acquirePermit()) {
            sendJson(http, handler.apply(request, permit));
          } catch (VirtualMachineError e) {
            // Javalin's exception handlers do not receive Errors.
            throw new IllegalStateException(e);
          }
        });
  }

  private static Handler createFileHandler(String name) {
    try {
      byte[] bytes = IOUtils.toByteArray(requireNonNull(Routes.class.getResource("page/" + name)));
      String type =
          ContentType.mimeTypeByExtension(name.substring(name.lastIndexOf('.') + 1))
              + "; charset=utf-8";
      return http -> http.contentType(type).result(bytes);
    } catch (IOException e) {
      throw TolkException.fromIoException(name, e);
    }
  }

  private static void sendJson(Context http, JsonNode json) {
    http.contentType(ContentType.JSON).result(JSON.writeValueAsBytes(json));
  }

  private static void sendError(Context http, int status, String message) {
    if (status == HttpStatus.TOO_MANY_REQUESTS.getCode()
        || status == HttpStatus.SERVICE_UNAVAILABLE.getCode()) {
      http.header("Retry-After", "1");
    }
    sendJson(http.status(status), JSON.createObjectNode().put("error", message));
  }

  /// Writes the JSON error for a request that Jetty rejects before routing, such as one whose URI
  /// is too long.
  static boolean handleJettyError(Request request, Response response, Callback callback) {
    response.getHeaders().put("Content-Type", ContentType.JSON);
    Content.Sink.write(
        response,
        true,
        JSON.createObjectNode()
            .put("error", HttpStatus.forStatus(response.getStatus()).getMessage())
            .toString(),
        callback);
    return true;
  }

  /// Logs `e` and sends status 500. Only a [TolkException]'s message is logged; other messages may
  /// quote the request, so only their class and stack trace are.
  private static void handleUnexpectedError(Exception e, Context http) {
    Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
    LOG.error(
        "A request failed: {}",
        e instanceof TolkException
            ? e.getMessage()
            : cause.getClass().getName()
                + " at "
                + Stream.of(cause.getStackTrace()).limit(8).toList());
    sendError(
        http,
        HttpStatus.INTERNAL_SERVER_ERROR.getCode(),
        "internal server error; see the server's log");
  }
}
