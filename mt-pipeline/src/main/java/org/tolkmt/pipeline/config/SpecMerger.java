package org.tolkmt.pipeline.config;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.tolkmt.api.Component;
import org.tolkmt.api.Registry;
import org.tolkmt.api.Setting;
import org.tolkmt.api.Spec;

/**
 * Merges the specs of one service. An override inherits the settings that it omits from a base spec
 * of the same name, and nothing from a spec of another name. Nested specs merge recursively.
 */
public record SpecMerger(Registry registry, Class<? extends Component> service) {
  public Spec merge(Spec base, Spec override) {
    Spec merged = override.withDefaults(base);
    if (!base.name().equals(override.name())
        || Collections.disjoint(base.settings().keySet(), override.settings().keySet())) {
      return merged;
    }
    // Only the component knows which of its values are specs.
    for (Setting<?> setting : registry.get(service, override.name()).settings()) {
      String baseValue = base.settings().get(setting.key());
      String overrideValue = override.settings().get(setting.key());
      if (setting.service().isPresent() && baseValue != null && overrideValue != null) {
        merged =
            merged.with(
                setting.key(),
                new SpecMerger(registry, setting.service().get())
                    .merge(Spec.parse(baseValue), Spec.parse(overrideValue)));
      }
    }
    return merged;
  }

  /** Merges the last of {@code layers} over all earlier layers of its name. */
  Spec mergeLayers(List<Spec> layers) {
    String name = layers.getLast().name();
    return layers.stream()
        .filter(layer -> layer.name().equals(name))
        .reduce(this::merge)
        .orElseThrow();
  }

  /**
   * Returns {@code bases}, with the n-th override of each name merged over the n-th base of that
   * name. Overrides without a base are appended.
   */
  public List<Spec> extendList(List<Spec> bases, List<Spec> overrides) {
    List<Spec> merged = new ArrayList<>(bases);
    int[] baseIndices = matchByName(bases, overrides);
    for (int i = 0; i < overrides.size(); i++) {
      if (baseIndices[i] < 0) {
        merged.add(overrides.get(i));
      } else {
        merged.set(baseIndices[i], merge(bases.get(baseIndices[i]), overrides.get(i)));
      }
    }
    return merged;
  }

  /** Returns only {@code overrides}, in their order, merged as in {@link #extendList}. */
  public List<Spec> replaceList(List<Spec> bases, List<Spec> overrides) {
    List<Spec> merged = new ArrayList<>(overrides);
    int[] baseIndices = matchByName(bases, overrides);
    for (int i = 0; i < overrides.size(); i++) {
      if (baseIndices[i] >= 0) {
        merged.set(i, merge(bases.get(baseIndices[i]), overrides.get(i)));
      }
    }
    return merged;
  }

  public static List<Spec> parseAll(List<String> specs) {
    return specs.stream().map(Spec::parse).toList();
  }

  /** Returns, for each override, the index of the first unmatched base of its name, or -1. */
  private static int[] matchByName(List<Spec> bases, List<Spec> overrides) {
    Set<Integer> matched = new HashSet<>();
    int[] baseIndices = new int[overrides.size()];
    for (int i = 0; i < baseIndices.length; i++) {
      String name = overrides.get(i).name();
      baseIndices[i] =
          IntStream.range(0, bases.size())
              .filter(index -> bases.get(index).name().equals(name) && !matched.contains(index))
              .findFirst()
              .orElse(-1);
      matched.add(baseIndices[i]);
    }
    return baseIndices;
  }
}
