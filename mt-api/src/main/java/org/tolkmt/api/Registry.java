package org.tolkmt.api;

import java.net.URL;
import java.util.List;

/// Looks up components by service and name.
public interface Registry {
  /// Returns a new instance of the component of `service` that `spec` names, with the settings of
  /// `spec`.
  ///
  /// @throws UsageException if the name or a key is unknown, in which case the message lists the
  ///   valid ones, or if a value is invalid
  <T extends Component> T get(Class<T> service, Spec spec);

  /// Parses `spec` with [Spec#parse], and returns the result of [#get(Class, Spec)].
  default <T extends Component> T get(Class<T> service, String spec) {
    return get(service, Spec.parse(spec));
  }

  /// Returns every component of `service` with its default settings, sorted by name. Duplicate
  /// names are included; only [#get(Class, Spec)] rejects them.
  <T extends Component> List<T> getAll(Class<T> service);

  /// Returns the URL of the resource `name`, such as a preset, in each jar that has it. A
  /// directory's name ends with a slash.
  default List<URL> findResources(String name) {
    return Registry.class.getClassLoader().resources(name).toList();
  }

  /// Creates the nested components that the settings of `component` name, in their order.
  ///
  /// @throws UsageException if a nested spec is invalid
  default List<Component> getNested(Component component) {
    return component.settings().stream()
        .flatMap(setting ->
            setting.service().stream().<Component>map(service -> get(service, setting.text())))
        .toList();
  }

  /// Returns the name of `service` in messages: "phrase scorer" for `PhraseScorer`.
  static String formatServiceName(Class<? extends Component> service) {
    String name = service.getSimpleName().replace("Provider", "");
    StringBuilder words = new StringBuilder();
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      words.append(i > 0 && Character.isUpperCase(c) ? " " : "").append(Character.toLowerCase(c));
    }
    return words.toString();
  }
}
