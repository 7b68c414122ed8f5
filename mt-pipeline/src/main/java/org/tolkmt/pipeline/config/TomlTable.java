package org.tolkmt.pipeline.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.Spec;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.UsageException;
import org.tolkmt.core.io.LineReader;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.dataformat.toml.TomlFactory;

/// Typed access to a hand-edited TOML table, with errors that name the file and the key.
///
/// It uses Jackson's streaming parser, because initializing an `ObjectMapper` would slow down every
/// command that loads a model.
public final class TomlTable {
  private static final Pattern DIRECTORY = Pattern.compile("(\\w[-\\w.]*(/\\w[-\\w.]*)?)?");
  private static final double MAX_MAGNITUDE = 1e6;

  private final Map<?, ?> values;
  private final String location;
  private final Set<String> knownKeys = new TreeSet<>();

  private TomlTable(Map<?, ?> values, String location) {
    this.values = values;
    this.location = location;
  }

  /// Returns the root table of `file`.
  public static TomlTable read(Path file) {
    return parse(String.join("\n", LineReader.readAll(file, UTF_8)), file.toString());
  }

  /// Returns the root table of `text`. Error messages start with `location`.
  static TomlTable parse(String text, String location) {
    try (JsonParser parser = new TomlFactory().createParser(ObjectReadContext.empty(), text)) {
      parser.nextToken();
      return new TomlTable(readTable(parser), location);
    } catch (JacksonException e) {
      TokenStreamLocation position = e.getLocation();
      throw new TolkException(
          location
              + (position == null ? "" : ", line " + position.getLineNr())
              + ": "
              + e.getOriginalMessage(),
          e);
    }
  }

  private static Map<String, Object> readTable(JsonParser parser) {
    Map<String, Object> table = new LinkedHashMap<>();
    for (String key = parser.nextName(); key != null; key = parser.nextName()) {
      parser.nextToken();
      table.put(key, readValue(parser));
    }
    return table;
  }

  private static Object readValue(JsonParser parser) {
    return switch (parser.currentToken()) {
      case START_OBJECT -> readTable(parser);
      case START_ARRAY -> {
        List<Object> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          items.add(readValue(parser));
        }
        yield items;
      }
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> parser.getNumberValue();
      case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
      default -> parser.getString();
    };
  }

  public boolean has(String key) {
    return get(key) != null;
  }

  /// Returns the keys in file order.
  public List<String> getKeys() {
    return values.keySet().stream().map(String.class::cast).toList();
  }

  /// Reads one string or a list of strings; empty if `key` is absent.
  public List<String> getStrings(String key) {
    return toStrings(key, get(key));
  }

  private List<String> toStrings(String key, @Nullable Object value) {
    return toList(value).stream()
        .map(item -> cast(key, item, String.class, "a string or a list of strings"))
        .toList();
  }

  /// Reads a list whose items are each one string or a list of strings.
  public List<List<String>> getStringLists(String key) {
    return toList(get(key)).stream().map(item -> toStrings(key, item)).toList();
  }

  /// Reads one integer or a list of integers; empty if `key` is absent.
  public List<Long> getLongs(String key) {
    return toList(get(key)).stream()
        .map(item ->
            item instanceof Integer value
                ? Long.valueOf(value)
                : cast(key, item, Long.class, "a list of integers"))
        .toList();
  }

  private static List<?> toList(@Nullable Object value) {
    return switch (value) {
      case null -> List.of();
      case List<?> list -> list;
      default -> List.of(value);
    };
  }

  public int getInt(String key) {
    return cast(key, get(key), Integer.class, "an integer");
  }

  public String getString(String key) {
    return cast(key, get(key), String.class, "a string in quotes");
  }

  Optional<Boolean> getBoolean(String key) {
    return Optional.ofNullable(get(key))
        .map(value -> cast(key, value, Boolean.class, "true or false"));
  }

  public Spec getSpec(String key) {
    try {
      return Spec.parse(getString(key));
    } catch (UsageException e) {
      throw new TolkException(location + ": " + e.getMessage(), e);
    }
  }

  /// Reads a relative path that cannot leave the model directory; empty if `key` is absent.
  public String getDirectoryName(String key) {
    Object value = has(key) ? get(key) : "";
    if (value instanceof String name && DIRECTORY.matcher(name).matches()) {
      return name;
    }
    throw createError(key, value, "the name of a directory beside this file");
  }

  public List<Float> getFloats(String key) {
    List<?> items = cast(key, get(key), List.class, "a list of numbers");
    return items.stream().map(item -> toFloat(key, item)).toList();
  }

  /// Reads a table of numbers, sorted by name; empty if `key` is absent.
  public Map<String, Float> getFloatMap(String key) {
    Map<?, ?> table = has(key) ? cast(key, get(key), Map.class, "a table of numbers") : Map.of();
    Map<String, Float> numbers = new TreeMap<>();
    table.forEach((name, value) -> numbers.put((String) name, toFloat(key, value)));
    return numbers;
  }

  /// Reads an array of tables; empty if `key` is absent.
  public List<TomlTable> getTables(String key) {
    String header = "[[" + key + "]]";
    List<?> items = has(key) ? cast(key, get(key), List.class, "written " + header) : List.of();
    List<TomlTable> tables = new ArrayList<>();
    for (Object item : items) {
      tables.add(
          new TomlTable(
              cast(key, item, Map.class, "written " + header),
              location + ", " + header + " number " + (tables.size() + 1)));
    }
    return tables;
  }

  public Optional<TomlTable> getTable(String key) {
    String header = "[" + key + "]";
    return Optional.ofNullable(get(key))
        .map(value ->
            new TomlTable(
                cast(key, value, Map.class, "written " + header), location + ", " + header));
  }

  /// Rejects keys that no other method has been called with, since they may be misspelled.
  public void requireNoOtherKeys() {
    for (String key : getKeys()) {
      if (!knownKeys.contains(key)) {
        throw new TolkException(
            location + ": unknown key '" + key + "'; choose from " + String.join(", ", knownKeys));
      }
    }
  }

  private @Nullable Object get(String key) {
    knownKeys.add(key);
    return values.get(key);
  }

  private float toFloat(String key, Object value) {
    if (value instanceof Number number && Math.abs(number.doubleValue()) <= MAX_MAGNITUDE) {
      return number.floatValue();
    }
    throw createError(key, value, "numbers of magnitude at most 1e6");
  }

  private <T> T cast(String key, @Nullable Object value, Class<T> type, String expected) {
    if (value == null || !type.isInstance(value)) {
      throw createError(key, value, expected);
    }
    return type.cast(value);
  }

  private TolkException createError(String key, @Nullable Object value, String expected) {
    return new TolkException(
        location + ": '" + key + "' " + (value == null ? "is missing" : "must be " + expected));
  }
}
