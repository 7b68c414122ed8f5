package org.tolkmt.api;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.Setting.Declaration;

/// A component that declares each setting as a field.
///
/// ```java
/// private final Setting<Integer> order = integer("order", 5, 1, 100, "longest n-gram");
/// ```
///
/// Settings get their values during construction: from a [Spec] under [#create], which the
/// [Registry] calls, and their defaults under a plain `new`. In each declaration, `key` is the
/// setting's key in a spec and `help` its one-line description.
public abstract class AbstractComponent implements Component {
  private static final ScopedValue<Binding> BINDING = ScopedValue.newInstance();
  private static final String UNLIMITED = "none";

  private final String name;
  private final String description;
  private final Map<String, String> givenValues;
  private final List<Setting<?>> settings = new ArrayList<>();

  /// The spec of a running [#create] call, and the settings of the instance that consumed it.
  private static final class Binding {
    final Spec spec;
    @Nullable List<Setting<?>> settings;

    Binding(Spec spec) {
      this.spec = spec;
    }
  }

  /// Sets the results of [#name()] and [#description()].
  protected AbstractComponent(String name, String description) {
    this.name = name;
    this.description = description;
    Binding binding = BINDING.isBound() ? BINDING.get() : null;
    if (binding != null && binding.settings == null && binding.spec.name().equals(name)) {
      binding.settings = settings;
      givenValues = binding.spec.settings();
    } else {
      givenValues = Map.of();
    }
  }

  /// Calls `constructor`, and binds the values of `spec` to the first component of that name that
  /// it constructs. Other components that it constructs get their defaults.
  ///
  /// @throws UsageException if `spec` has an invalid value or an undeclared key
  public static <T> T create(Spec spec, Supplier<T> constructor) {
    Binding binding = new Binding(spec);
    T component = ScopedValue.where(BINDING, binding).call(constructor::get);
    List<String> keys =
        binding.settings == null ? List.of() : binding.settings.stream().map(Setting::key).toList();
    for (String key : spec.settings().keySet()) {
      if (!keys.contains(key)) {
        throw new UsageException(
            spec.name()
                + " has no option '"
                + key
                + "'; "
                + (keys.isEmpty() ? "there are none" : "choose from " + String.join(", ", keys)));
      }
    }
    return component;
  }

  @Override
  public final String name() {
    return name;
  }

  @Override
  public final String description() {
    return description;
  }

  @Override
  public final List<Setting<?>> settings() {
    return List.copyOf(settings);
  }

  /// Declares an integer from `min` to `max` inclusive, whose default is `value`.
  protected final Setting<Integer> integer(String key, int value, int min, int max, String help) {
    String type = "an integer from " + min + (max == Integer.MAX_VALUE ? " up" : " to " + max);
    Declaration declaration = new Declaration(key, type, help);
    Integer parsed = parse(declaration, value, Integer::valueOf, n -> min <= n && n <= max);
    return add(declaration, parsed, parsed.toString());
  }

  /// Declares a number from `min` to `max` inclusive, whose default is `value`.
  protected final Setting<Double> real(
      String key, double value, double min, double max, String help) {
    Declaration declaration = new Declaration(key, "a number from " + min + " to " + max, help);
    Double parsed = parse(declaration, value, Double::valueOf, x -> min <= x && x <= max);
    return add(declaration, parsed, parsed.toString());
  }

  /// Declares a choice among `words`, of which the first is the default.
  protected final Setting<String> choice(String key, List<String> words, String help) {
    return declareChoice(key, words, words, help);
  }

  /// Declares a choice among `constants`, of which the first is the default. `WORD_BASED` is
  /// written `word-based`.
  protected final <E extends Enum<E>> Setting<E> enumChoice(
      String key, List<E> constants, String help) {
    List<String> words =
        constants.stream()
            .map(constant -> constant.name().toLowerCase(Locale.ROOT).replace('_', '-'))
            .toList();
    return declareChoice(key, constants, words, help);
  }

  /// Declares a boolean, written `yes` or `no`, whose default is `value`.
  protected final Setting<Boolean> flag(String key, boolean value, String help) {
    return declareChoice(
        key, List.of(value, !value), value ? List.of("yes", "no") : List.of("no", "yes"), help);
  }

  /// Declares the spec of a nested component of `service`, to be requested from the [Registry]. A
  /// value that names the same component as the default `spec` inherits the settings that it omits.
  protected final Setting<Spec> component(
      String key, Class<? extends Component> service, String spec, String help) {
    String type = "the name of a " + Registry.formatServiceName(service);
    Spec value = Spec.parse(givenValues.getOrDefault(key, spec)).withDefaults(Spec.parse(spec));
    return add(new Declaration(key, type, help, false, service), value, value.toString());
  }

  /// Declares a string that matches `regex`, whose default is `value`. Help and error messages
  /// describe the valid values as `type`.
  protected final Setting<String> text(
      String key, String value, String regex, String type, String help) {
    Declaration declaration = new Declaration(key, type, help);
    String text = parseText(declaration, value, given -> given.matches(regex));
    return add(declaration, text, text);
  }

  /// Declares a time limit, written as in `30s`, `90m` or `2h`. The default, `none`, is empty.
  protected final Setting<Optional<Duration>> duration(String key, String help) {
    Declaration declaration = new Declaration(key, "a time such as 30s, 90m or 2h", help);
    String text =
        parseText(
            declaration, UNLIMITED, given -> given.matches(UNLIMITED + "|[1-9]\\d{0,6}[smh]"));
    return add(
        declaration,
        text.equals(UNLIMITED) ? Optional.empty() : Optional.of(Duration.parse("PT" + text)),
        text);
  }

  /// Declares a file or directory, empty by default. Stage fingerprints cover its content.
  protected final Setting<Optional<Path>> path(String key, String help) {
    Declaration declaration = new Declaration(key, "a path", help, true, null);
    Optional<Path> value = parse(declaration, Optional.empty(), Setting::parsePath, _ -> true);
    return add(declaration, value, givenValues.getOrDefault(key, ""));
  }

  private <T> Setting<T> declareChoice(
      String key, List<T> values, List<String> words, String help) {
    Declaration declaration = new Declaration(key, "one of " + String.join(", ", words), help);
    String word = parseText(declaration, words.getFirst(), words::contains);
    return add(declaration, values.get(words.indexOf(word)), word);
  }

  private String parseText(Declaration declaration, String defaultValue, Predicate<String> valid) {
    return parse(declaration, defaultValue, Function.identity(), valid);
  }

  private <T> T parse(
      Declaration declaration, T defaultValue, Function<String, T> parser, Predicate<T> valid) {
    String text = givenValues.get(declaration.key());
    if (text == null) {
      return defaultValue;
    }
    try {
      T value = parser.apply(text);
      if (valid.test(value)) {
        return value;
      }
    } catch (IllegalArgumentException _) {
      // A malformed value gets the same message as one out of range.
    }
    throw new UsageException(
        declaration.key() + " must be " + declaration.type() + ", not '" + text + "'");
  }

  private <T> Setting<T> add(Declaration declaration, T value, String text) {
    Setting<T> setting = new Setting<>(declaration, value, text);
    settings.add(setting);
    return setting;
  }
}
