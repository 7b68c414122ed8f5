package org.tolkmt.api;

import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// One immutable option of a [Component], declared through [AbstractComponent].
///
/// @param <T> the type of the parsed value
public final class Setting<T> {
  private final Declaration declaration;
  private final T value;
  private final String text;

  record Declaration(
      String key,
      String type,
      String description,
      boolean isPath,
      @Nullable Class<? extends Component> service) {
    Declaration(String key, String type, String description) {
      this(key, type, description, false, null);
    }
  }

  Setting(Declaration declaration, T value, String text) {
    this.declaration = declaration;
    this.value = value;
    this.text = text;
  }

  /// Returns the value from the component's [Spec], or else the default.
  public T get() {
    return value;
  }

  /// Returns the value as it is written in a [Spec].
  public String text() {
    return text;
  }

  /// Returns the key in a [Spec].
  public String key() {
    return declaration.key();
  }

  /// Describes the valid values, as in "an integer from 1 to 9".
  public String type() {
    return declaration.type();
  }

  /// Returns the one-line help text.
  public String description() {
    return declaration.description();
  }

  /// Returns the service of the nested component, if the value is the [Spec] of one.
  public Optional<Class<? extends Component>> service() {
    return Optional.ofNullable(declaration.service());
  }

  /// Returns whether this setting takes a file or directory, whose content is an input of the
  /// component.
  public boolean isPath() {
    return declaration.isPath();
  }

  /// Returns the file or directory, or empty if this is no path setting or has no value.
  public Optional<Path> toPath() {
    return isPath() ? parsePath(text) : Optional.empty();
  }

  static Optional<Path> parsePath(String text) {
    return text.isEmpty() ? Optional.empty() : Optional.of(Path.of(text));
  }
}
