package org.tolkmt.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.Component;
import org.tolkmt.api.Registry;
import org.tolkmt.api.Setting;
import org.tolkmt.api.Spec;
import org.tolkmt.api.UsageException;

class PluginsTest {
  @TempDir Path directory;

  public interface WordCounter extends Component {}

  public static class Plain extends AbstractComponent implements WordCounter {
    final Setting<Integer> limit = integer("limit", 3, 1, 9, "how far to count");

    public Plain() {
      super("plain", "counts");
    }
  }

  public static class Duplicate extends Plain {}

  public static class Typed extends AbstractComponent implements WordCounter {
    final Plain delegate = new Plain();
    final Setting<Integer> limit = integer("limit", 3, 1, 9, "an integer");
    final Setting<Boolean> repair = flag("repair", true, "a flag");
    final Setting<Optional<Duration>> timeout = duration("timeout", "a duration");
    final Setting<Optional<Path>> file = path("file", "a path");
    final Setting<ChronoUnit> unit =
        enumChoice("unit", List.of(ChronoUnit.DAYS, ChronoUnit.HALF_DAYS), "an enum");
    final Setting<Spec> inner = component("inner", WordCounter.class, "plain:limit=2", "a spec");

    public Typed() {
      super("typed", "has a setting of each kind");
    }
  }

  private Registry createRegistry(String... providers) throws IOException {
    Path services = Files.createDirectories(directory.resolve("META-INF/services"));
    Files.write(services.resolve(WordCounter.class.getName()), List.of(providers));
    return new Plugins(
        new URLClassLoader(new URL[] {directory.toUri().toURL()}, getClass().getClassLoader()),
        List.of());
  }

  @Test
  void eachRequestGetsItsOwnSettings() throws IOException {
    Registry registry = createRegistry(Plain.class.getName());
    assertThat(((Plain) registry.get(WordCounter.class, "plain:limit=7")).limit.get()).isEqualTo(7);
    assertThat(registry.get(WordCounter.class, "plain").spec()).hasToString("plain:limit=3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "fancy|there is no word counter named 'fancy'; choose from plain",
        "plain:size=1|plain has no option 'size'; choose from limit",
        "plain:limit=10|limit must be an integer from 1 to 9, not '10'",
        "plain:limit=x|limit must be an integer from 1 to 9, not 'x'"
      })
  void errorsListTheValidValues(String spec, String message) throws IOException {
    Registry registry = createRegistry(Plain.class.getName());
    assertThatThrownBy(() -> registry.get(WordCounter.class, spec))
        .isInstanceOf(UsageException.class)
        .hasMessage(message);
  }

  @Test
  void twoProvidersOfOneNameAreAnError() throws IOException {
    Registry registry = createRegistry(Plain.class.getName(), Duplicate.class.getName());
    assertThatThrownBy(() -> registry.get(WordCounter.class, "plain"))
        .hasMessageContainingAll("Plain", "Duplicate", "'plain'");
  }

  @Test
  void settingsHaveTypedValuesAndKeepTheirTextForms() throws IOException {
    String spec =
        "typed:limit=7,repair=no,timeout=90m,file=a//b/,unit=half-days,inner=plain:limit=5";
    Typed typed = (Typed) createRegistry(Typed.class.getName()).get(WordCounter.class, spec);
    assertThat(typed.spec()).hasToString(spec);
    assertThat(typed.repair.get()).isFalse();
    assertThat(typed.timeout.get()).contains(Duration.ofMinutes(90));
    assertThat(typed.file.get()).contains(Path.of("a", "b"));
    assertThat(typed.unit.get()).isEqualTo(ChronoUnit.HALF_DAYS);
    assertThat(typed.inner.get()).isEqualTo(Spec.parse("plain:limit=5"));
    assertThat(typed.limit.get()).isEqualTo(7);
    assertThat(typed.delegate.limit.get()).isEqualTo(3);
    assertThat(new Typed().spec())
        .hasToString("typed:limit=3,repair=yes,timeout=none,file=,unit=days,inner=plain:limit=2");
  }

  @Test
  void onlyTheFirstInstanceConsumesTheSpec() {
    List<Plain> instances =
        AbstractComponent.create(
            Spec.parse("plain:limit=7"), () -> List.of(new Plain(), new Plain()));
    assertThat(instances).extracting(plain -> plain.limit.get()).containsExactly(7, 3);
  }

  @ParameterizedTest
  @CsvSource({"repair, true", "timeout, 90", "timeout, 0s", "unit, HALF_DAYS"})
  void invalidTypedValuesAreUsageErrors(String key, String value) throws IOException {
    Registry registry = createRegistry(Typed.class.getName());
    assertThatThrownBy(() -> registry.get(WordCounter.class, Spec.parse("typed").with(key, value)))
        .isInstanceOf(UsageException.class)
        .hasMessageContainingAll(key + " must be", "not '" + value + "'");
  }
}
