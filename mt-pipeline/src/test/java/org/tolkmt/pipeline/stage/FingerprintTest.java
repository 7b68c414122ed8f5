package org.tolkmt.pipeline.stage;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.Component;
import org.tolkmt.api.Context;
import org.tolkmt.api.Spec;
import org.tolkmt.api.decode.FeatureProvider;
import org.tolkmt.api.tune.CandidatePool;
import org.tolkmt.api.tune.Tuner;
import org.tolkmt.core.Plugins;
import org.tolkmt.pipeline.TestRegistry;

class FingerprintTest {
  private final Context context = Plugins.defaultContext();

  @TempDir Path directory;

  private static final class FileComponent extends AbstractComponent {
    FileComponent() {
      super("file", "reads a file");
      path("input", "the file");
    }

    static FileComponent of(Path file) {
      return create(Spec.parse("file").with("input", file), FileComponent::new);
    }
  }

  private static final class SeededTuner extends AbstractComponent implements Tuner {
    SeededTuner() {
      super("seeded", "uses the seed");
    }

    @Override
    public boolean usesSeed() {
      return true;
    }

    @Override
    public double[] optimize(CandidatePool pool, double[] start, Context context) {
      return start;
    }
  }

  private static final class ParentComponent extends AbstractComponent {
    ParentComponent() {
      super("parent", "names a seeded component");
      component("tuner", Tuner.class, "seeded", "the nested component");
    }
  }

  private Fingerprint createFingerprint() {
    return new Fingerprint(context.registry());
  }

  private String hashFeature(String spec) {
    return createFingerprint().add(context.registry().get(FeatureProvider.class, spec)).finish();
  }

  private static String hashTrained(Component component, Context context) {
    Fingerprint fingerprint = new Fingerprint(context.registry());
    fingerprint.addTrained(component, context);
    return fingerprint.finish();
  }

  @Test
  void textBoundariesAndOrderChangeIt() {
    assertThat(
            List.of(
                createFingerprint().add("ab").add("c").finish(),
                createFingerprint().add("a").add("bc").finish(),
                createFingerprint().add("c").add("ab").finish(),
                createFingerprint().add(List.of("ab", "c")).add(List.of()).finish(),
                createFingerprint().add(List.of("ab")).add(List.of("c")).finish()))
        .doesNotHaveDuplicates()
        .allMatch(hash -> hash.matches("[0-9a-f]{16}"));
  }

  @Test
  void settingValuesChangeItButTheirOrderAndExplicitDefaultsDoNot() {
    assertThat(hashFeature("lm")).isEqualTo(hashFeature("lm:text=parallel,order=5"));
    assertThat(
            Stream.of("lm", "lm:order=4", "lm:smoothing=katz", "lm:smoothing=katz:k=2", "osm")
                .map(this::hashFeature))
        .doesNotHaveDuplicates();
  }

  @Test
  void fileContentChangesItButTheLocationDoesNot() throws IOException {
    Path file = Files.writeString(directory.resolve("a"), "one");
    String original = createFingerprint().add(file).finish();
    String component = createFingerprint().add(FileComponent.of(file)).finish();
    assertThat(createFingerprint().add(Files.copy(file, directory.resolve("b"))).finish())
        .isEqualTo(original);
    Files.writeString(file, "two");
    assertThat(createFingerprint().add(file).finish()).isNotEqualTo(original);
    assertThat(createFingerprint().add(FileComponent.of(file)).finish()).isNotEqualTo(component);
  }

  @Test
  void theSeedChangesItOnlyForComponentsThatUseIt() {
    Context seeded = TestRegistry.createContext(SeededTuner::new);
    Component languageModel = context.registry().get(FeatureProvider.class, "lm");
    assertThat(hashTrained(languageModel, seeded.withSeed(5).withThreads(3)))
        .isEqualTo(hashTrained(languageModel, seeded));
    assertThat(createFingerprint().addTrained(languageModel, seeded.withSeed(5)).seed())
        .isEqualTo(1);
    for (Component component : List.of(new SeededTuner(), new ParentComponent())) {
      assertThat(hashTrained(component, seeded.withSeed(5)))
          .isNotEqualTo(hashTrained(component, seeded))
          .isEqualTo(hashTrained(component, seeded.withSeed(5).withThreads(3)));
    }
  }
}
