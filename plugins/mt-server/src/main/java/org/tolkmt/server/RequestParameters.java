package org.tolkmt.server;

import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.eclipse.jetty.util.Fields;
import org.eclipse.jetty.util.UrlEncoded;
import org.tolkmt.pipeline.Glossary;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/// A request's parameters, from its JSON body, form data or query string.
final class RequestParameters {
  private static final ObjectMapper JSON = new ObjectMapper();

  private static final int MAX_GLOSSARY_TERMS = 5000;
  private static final int MAX_TERM_LENGTH = 200;

  private final Context http;
  private final JsonNode parameters;

  RequestParameters(Context http, Limits limits) {
    this.http = http;
    RequestException tooLarge =
        new RequestException(
            HttpStatus.CONTENT_TOO_LARGE,
            "the request body exceeds the limit of " + limits.maxBodyBytes() + " bytes");
    if (http.req().getContentLengthLong() > limits.maxBodyBytes()) {
      throw tooLarge;
    }
    try {
      parameters =
          http.isJson() && http.method().equals(HandlerType.POST)
              ? JSON.readTree(http.bodyAsBytes())
              : parseForm(http);
    } catch (HttpResponseException e) {
      throw e.getStatus() == tooLarge.getStatus() ? tooLarge : e;
    } catch (Exception e) {
      // Javalin's Kotlin code throws undeclared checked exceptions, which differ by decoder.
      throw RequestException.invalid(
          "the body is truncated, or is not valid " + (http.isJson() ? "JSON" : "form data"));
    }
    if (!parameters.isObject()) {
      throw RequestException.invalid("the body must be a JSON object");
    }
  }

  /// Parses the query string and form fields. A repeated name becomes an array.
  private static JsonNode parseForm(Context http) {
    ObjectNode form = JSON.createObjectNode();
    Fields fields = new Fields(true);
    // Unlike Javalin's decoder, Jetty's rejects malformed input.
    for (String encoded :
        List.of(
            Objects.requireNonNullElse(http.queryString(), ""),
            http.isMultipartFormData() ? "" : http.body())) {
      UrlEncoded.decodeUtf8To(encoded, 0, encoded.length(), fields);
    }
    Map<String, List<String>> all =
        new HashMap<>(http.isMultipartFormData() ? http.formParamMap() : Map.of());
    fields.forEach(field -> all.put(field.getName(), field.getValues()));
    all.forEach((name, values) ->
        form.set(name, JSON.valueToTree(values.size() == 1 ? values.get(0) : values)));
    return form;
  }

  String getHeader(String name) {
    return Objects.requireNonNullElse(http.header(name), "");
  }

  /// Returns parameter `name`, or a missing node if it is absent or null.
  JsonNode get(String name) {
    return parameters.hasNonNull(name) ? parameters.get(name) : MissingNode.getInstance();
  }

  /// Returns string parameter `name`, or throws a 400 error if it is absent or empty.
  String getString(String name) {
    String text = getString(name, "");
    if (text.isEmpty()) {
      throw createMissingParameterError(name);
    }
    return text;
  }

  String getString(String name, String defaultValue) {
    return get(name).isMissingNode() ? defaultValue : requireString(get(name), name);
  }

  /// Returns parameter `name`, which must be a string or a non-empty array of strings.
  List<String> getStrings(String name) {
    if (!get(name).isArray()) {
      return List.of(getString(name));
    }
    if (get(name).isEmpty()) {
      throw createMissingParameterError(name);
    }
    return get(name).valueStream().map(item -> requireString(item, name)).toList();
  }

  int getInt(String name, int defaultValue, int min, int max) {
    JsonNode value = get(name);
    if (value.isMissingNode() || "".equals(value.stringValue(null))) {
      return defaultValue;
    }
    int number = value.asString("").matches("\\d{1,9}") ? value.asInt() : -1;
    if (number < min || number > max) {
      throw RequestException.invalid(
          name + " parameter must be an integer from " + min + " to " + max);
    }
    return number;
  }

  /// Parses the `glossary` parameter, a JSON object that maps terms to translations. In form data
  /// it is a JSON string.
  Glossary getGlossary() {
    JsonNode terms = get("glossary");
    if (terms.isMissingNode()) {
      return Glossary.EMPTY;
    }
    try {
      terms = terms.isString() ? JSON.readTree(terms.stringValue()) : terms;
    } catch (JacksonException e) {
      terms = MissingNode.getInstance();
    }
    Map<String, String> entries = new HashMap<>();
    terms
        .properties()
        .forEach(term ->
            entries.put(
                term.getKey(), requireString(term.getValue(), "each translation in the glossary")));
    if (!terms.isObject()
        || entries.size() > MAX_GLOSSARY_TERMS
        || entries.entrySet().stream()
            .anyMatch(
                term -> term.getKey().length() + term.getValue().length() > MAX_TERM_LENGTH)) {
      throw RequestException.invalid(
          "glossary must be an object of up to 5000 terms, each with its translation in up to 200 characters");
    }
    return new Glossary(entries);
  }

  private static String requireString(JsonNode value, String name) {
    if (!value.isString()) {
      throw RequestException.invalid(name + " must be a string");
    }
    return value.stringValue();
  }

  private static RequestException createMissingParameterError(String name) {
    return RequestException.invalid("missing " + name + " parameter");
  }
}
