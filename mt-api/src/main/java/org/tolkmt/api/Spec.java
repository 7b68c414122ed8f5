package org.tolkmt.api;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/// A component name with setting values, written `name:key=value,key=value`. A value that contains
/// commas is parenthesized: `lm:smoothing=(mine:a=1,b=2),order=4`.
///
/// @param name the name of the component
/// @param settings the unparsed values by key, in written order
public record Spec(String name, Map<String, String> settings) {
  /// Copies `settings`.
  public Spec {
    settings = Collections.unmodifiableMap(new LinkedHashMap<>(settings));
  }

  /// Parses `text`, ignoring white space around the name, keys and values. The [Registry] validates
  /// them later.
  ///
  /// @throws UsageException if an item after the colon is not of the form `key=value`
  public static Spec parse(String text) {
    int colon = text.indexOf(':');
    if (colon < 0) {
      return new Spec(text.strip(), Map.of());
    }
    Map<String, String> settings = new LinkedHashMap<>();
    for (String item : splitOutsideParentheses(text.substring(colon + 1))) {
      int equals = item.indexOf('=');
      if (equals <= 0) {
        throw new UsageException("'" + text + "' is not of the form name:key=value,key=value");
      }
      String value = item.substring(equals + 1).strip();
      boolean isParenthesized = value.startsWith("(") && value.endsWith(")");
      settings.put(
          item.substring(0, equals).strip(),
          isParenthesized ? value.substring(1, value.length() - 1) : value);
    }
    return new Spec(text.substring(0, colon).strip(), settings);
  }

  private static List<String> splitOutsideParentheses(String text) {
    List<String> items = new ArrayList<>();
    int depth = 0;
    int start = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '(') {
        depth++;
      } else if (c == ')') {
        depth--;
      } else if (c == ',' && depth == 0) {
        items.add(text.substring(start, i));
        start = i + 1;
      }
    }
    items.add(text.substring(start));
    return items;
  }

  /// Returns a copy in which `key` has the value `value.toString()`.
  public Spec with(String key, Object value) {
    Map<String, String> updated = new LinkedHashMap<>(settings);
    updated.put(key, value.toString());
    return new Spec(name, updated);
  }

  /// Returns this spec plus the settings of `defaults` that it lacks, or this spec unchanged if the
  /// names differ.
  public Spec withDefaults(Spec defaults) {
    if (!name.equals(defaults.name)) {
      return this;
    }
    Map<String, String> merged = new LinkedHashMap<>(defaults.settings);
    merged.putAll(settings);
    return new Spec(name, merged);
  }

  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(",", name + ":", "").setEmptyValue(name);
    settings.forEach(
        (key, value) -> text.add(key + "=" + (value.contains(",") ? "(" + value + ")" : value)));
    return text.toString();
  }
}
