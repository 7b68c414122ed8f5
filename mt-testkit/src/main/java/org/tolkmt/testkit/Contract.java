package org.tolkmt.testkit;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.TestInstance;
import org.tolkmt.api.Component;
import org.tolkmt.api.Context;
import org.tolkmt.api.Registry;
import org.tolkmt.api.align.Link;
import org.tolkmt.core.Plugins;

/// The tests that every component of a service must pass. To test a component, extend its service's
/// contract and pass its specs:
///
/// ```java
/// class DiceTest extends AlignerContract {
///   DiceTest() {
///     super("dice", "dice:tension=0");
///   }
/// }
/// ```
///
/// A contract that selects no component fails.
///
/// @param <T> the service
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class Contract<T extends Component> {
  /// A single-threaded context with the components on the class path.
  protected final Context context = Plugins.defaultContext().withThreads(1);

  private final Class<T> service;
  private final List<String> specs;

  /// Tests the components of `service` that `specs` name or, without specs, all on the class path.
  protected Contract(Class<T> service, String... specs) {
    this.service = service;
    this.specs = List.of(specs);
  }

  /// Returns whether to test `component`. Override this to exclude, for example, a component whose
  /// dependencies are not on the test class path.
  protected boolean isIncluded(T component) {
    return true;
  }

  final Stream<Named<T>> streamComponents() {
    Stream<T> components =
        specs.isEmpty()
            ? context.registry().getAll(service).stream()
            : specs.stream().map(spec -> context.registry().get(service, spec));
    List<T> included = components.filter(this::isIncluded).toList();
    assertFalse(
        included.isEmpty(), "there is no " + Registry.formatServiceName(service) + " to test");
    return included.stream().map(component -> Named.of(component.spec().toString(), component));
  }

  @ComponentTest
  void roundTripsThroughItsSpec(T component) {
    assertTrue(
        component.name().matches("[^\\s:,=()]+"),
        "a name must not contain white space or any of :,=()");
    assertEquals(1, component.description().lines().count(), "the description must be one line");
    assertEquals(
        component.spec(), context.registry().get(service, component.spec().toString()).spec());
  }

  /// Asserts that `links` are strictly ascending, with positions below `sourceLength` and
  /// `targetLength`.
  static void assertLinks(int[] links, int sourceLength, int targetLength) {
    assertArrayEquals(
        IntStream.of(links).sorted().distinct().toArray(),
        links,
        "links must be strictly ascending");
    for (int link : links) {
      assertTrue(
          Link.source(link) < sourceLength && Link.target(link) < targetLength,
          "link positions must be below " + sourceLength + " and " + targetLength);
    }
  }
}
