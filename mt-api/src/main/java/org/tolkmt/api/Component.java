package org.tolkmt.api;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// A named, replaceable implementation of a service. Every service interface extends this one.
///
/// A component has a public no-argument constructor, which does no expensive work. The [Registry]
/// constructs a new instance for each request, with immutable settings. Its methods must be
/// thread-safe.
public interface Component {
  /// Returns the name that selects this component in a [Spec], unique within its service.
  String name();

  /// Returns the one-line help text.
  String description();

  /// Returns the settings, in display order.
  List<Setting<?>> settings();

  /// Returns whether training should vary with the user's seed. If false, training passes a fixed
  /// seed, so that systems with different seeds share this component's output. Tuners always get
  /// the user's seed.
  default boolean usesSeed() {
    return false;
  }

  /// Returns whether training runs on [Context#cluster()] when there is one.
  default boolean isDistributed() {
    return false;
  }

  /// Returns the name and the value of every setting, from which the [Registry] can construct an
  /// equivalent component.
  default Spec spec() {
    Map<String, String> values = new LinkedHashMap<>();
    settings().forEach(setting -> values.put(setting.key(), setting.text()));
    return new Spec(name(), values);
  }
}
