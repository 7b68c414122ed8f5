package org.tolkmt.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tolkmt.api.Component;
import org.tolkmt.api.Registry;
import org.tolkmt.api.Subcommand;
import org.tolkmt.api.decode.FeatureProvider;
import org.tolkmt.api.decode.Trainable;
import org.tolkmt.core.Plugins;
import org.tolkmt.testkit.SubcommandContract;

/** Plugins that are compiled here, so that the class path cannot know them. */
class PluginsCommandTest {
  private static final String GREETER =
      """
      public class Greeter extends AbstractComponent implements Subcommand {
        public Greeter() { super("greet", "greets 100% of people"); }
        public void run(List<String> arguments, InputStream in, OutputStream out, Context context) throws IOException {
          if (arguments.contains("--crash")) throw new NoClassDefFoundError("some/Library");
          out.write(("greet " + arguments + " " + context.seed() + " " + org.tukaani.xz.XZ.VERSION).getBytes());
        }
      }
      """;
  private static final String LIBRARY =
      "package org.tukaani.xz; public class XZ { public static String VERSION = \"mine\"; }";
  private static final String FLAT =
      """
      public class Flat extends AbstractComponent implements FeatureProvider, JumpFeature {
        public Flat() { super("flat", "counts phrases"); integer("size", 7, 1, 9, "how much"); }
        public Feature load(Stored stored) { return this; }
        public float[] initialWeights() { return new float[] {0}; }
        public void score(int previousEnd, int start, Scores out) { out.add(0, 1); }
      }
      """;

  @TempDir static Path directory;
  private static Path plugins;

  @BeforeAll
  static void build() throws IOException {
    String imports =
        "import java.io.*; import java.util.*; import org.tolkmt.api.*; import org.tolkmt.api.decode.*;";
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(
                null,
                null,
                null,
                "-proc:none",
                "-d",
                directory.toString(),
                Files.writeString(directory.resolve("Greeter.java"), imports + GREETER).toString(),
                Files.writeString(directory.resolve("Flat.java"), imports + FLAT).toString(),
                Files.writeString(directory.resolve("XZ.java"), LIBRARY).toString());
    assertThat(status).isZero();
    plugins = directory.resolve("my plugins");
    jar(plugins.resolve("flat.jar"), FeatureProvider.class, "Flat", "Flat.class");
    jar(plugins.resolve("greeter/greeter.jar"), Subcommand.class, "Greeter", "Greeter.class");
    jar(plugins.resolve("greeter/lib/xz.jar"), Runnable.class, "", "org/tukaani/xz/XZ.class");
    CommandResult.of("data", "get", "demo", directory.resolve("corpus")).requireOutput();
  }

  private static Path jar(Path jar, Class<?> service, String providers, String... classes)
      throws IOException {
    Files.createDirectories(jar.getParent());
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
      out.putNextEntry(new JarEntry("META-INF/services/" + service.getName()));
      out.write(providers.getBytes(UTF_8));
      for (String name : classes) {
        out.putNextEntry(new JarEntry(name));
        Files.copy(directory.resolve(name), out);
      }
    }
    return jar;
  }

  @Test
  void aPluginAddsACommandAndKeepsItsOwnLibraries() {
    assertThat(
            CommandResult.of("greet", "a", "--seed", 5, "--plugins", plugins, "--loud", "--help")
                .requireOutput())
        .isEqualTo("greet [a, --loud, --help] 5 mine");
    assertThat(CommandResult.of("--plugins=" + plugins, "--help").requireOutput())
        .contains("greets 100% of people");
    assertThat(CommandResult.of("greet").status()).isEqualTo(2);
    CommandResult.of("greet", "--crash", "--plugins", plugins)
        .assertOneMessage(1, "in the plugin", "greeter", "some/Library");
  }

  @Test
  void aCommandKeepsItsContract() throws IOException {
    Subcommand greeter =
        Plugins.contextWith(List.of(plugins)).registry().get(Subcommand.class, "greet");
    new SubcommandContract() {
      void check() throws IOException {
        printsHelpWithItsName(greeter);
      }
    }.check();
  }

  @Test
  void theListHasEveryServiceOptionDefaultAndJar() {
    String list =
        CommandResult.of("plugins", "--plugins", plugins, "--plugins", plugins.resolve("flat.jar"))
            .requireOutput();
    assertThat(list)
        .containsPattern(
            "flat +counts phrases  \\[flat.jar]\n +size=7 +how much \\(an integer from 1 to 9\\)");
    List<String> services =
        new ClassFileImporter()
            .importPackages("org.tolkmt.api").stream()
                .filter(type ->
                    isServiceOrSubtype(type)
                        && type.getRawInterfaces().stream()
                            .noneMatch(PluginsCommandTest::isServiceOrSubtype))
                .map(type -> Registry.formatServiceName(type.reflect().asSubclass(Component.class)))
                .toList();
    assertThat(list.lines().filter(line -> !line.startsWith(" ")))
        .containsExactlyInAnyOrderElementsOf(services);
    assertThat(CommandResult.of("plugins", "--json", "--plugins", plugins).requireOutput())
        .contains("\"jar\":\"flat.jar\",\"options\":[{\"name\":\"size\"");
  }

  private static boolean isServiceOrSubtype(JavaClass type) {
    return type.isInterface()
        && type.isAssignableTo(Component.class)
        && !type.isEquivalentTo(Component.class)
        && !type.isEquivalentTo(Trainable.class);
  }

  @Test
  void aModelSaysWhichPluginItNeeds() throws IOException {
    Path model = directory.resolve("model");
    Path config =
        Files.writeString(
            directory.resolve("system.toml"),
            "src = 'de'\ntgt = 'en'\ntrain = 'corpus/train'\npreset = 'classic'\ntuner = 'mira'\nfeature = ['flat']");
    CommandResult.of(
            "train", "--config", config, "--tuner", "none", "--model", model, "--plugins", plugins)
        .requireOutput();
    assertThat(model.resolve("model.toml")).content().doesNotContain("tuning-");
    assertThat(
            CommandResult.withInput(
                    "Was für ein Haus!", "translate", "--model", model, "--plugins", plugins)
                .requireOutput())
        .isEqualTo("What a house!\n");
    CommandResult.of("translate", "--model", model)
        .assertOneMessage(1, "no feature named 'flat'", "needs flat.jar", "--plugins");
  }

  @Test
  void brokenJarsStopOnlyWhatNeedsThemAndAreNamed() throws IOException {
    Path broken = directory.resolve("broken");
    jar(
        broken.resolve("partly.jar"),
        FeatureProvider.class,
        "Absent\njava.lang.String\nFlat",
        "Flat.class");
    jar(broken.resolve("syntax.jar"), FeatureProvider.class, "not a name");
    Files.writeString(broken.resolve("cut.jar"), "PK");
    assertThat(CommandResult.of("plugins", "--plugins", broken).requireOutput())
        .contains("[partly.jar]", "phrase-table");
    Registry registry = Plugins.contextWith(List.of(broken)).registry();
    assertThatThrownBy(() -> registry.get(FeatureProvider.class, "absent"))
        .hasMessageContainingAll("cut.jar", "partly.jar", "syntax.jar");

    Registry both = Plugins.contextWith(List.of(broken, plugins)).registry();
    assertThat(both.get(FeatureProvider.class, "lm").name()).isEqualTo("lm");
    assertThatThrownBy(() -> both.get(FeatureProvider.class, "flat"))
        .hasMessageContainingAll("partly.jar", "flat.jar", "both");
    CommandResult.of("plugins", "--plugins", directory.resolve("nowhere"))
        .assertOneMessage(1, "nowhere: no such file");
  }

  @Test
  void aChangedLibraryOfAPluginIsAChangedPlugin() throws IOException {
    Path own = directory.resolve("own");
    jar(own.resolve("flat.jar"), FeatureProvider.class, "Flat", "Flat.class");
    jar(own.resolve("greeter/greeter.jar"), Subcommand.class, "Greeter", "Greeter.class");
    List<String> manifests = new ArrayList<>();
    for (String version : List.of("1", "2")) {
      jar(own.resolve("lib/library.jar"), Runnable.class, "#" + version);
      CommandResult.of(
              "train",
              "--src",
              "de",
              "--tgt",
              "en",
              "--train",
              directory.resolve("corpus/dev"),
              "--dev",
              directory.resolve("corpus/dev"),
              "--preset",
              "word-based",
              "--feature",
              "flat",
              "--model",
              directory.resolve("changing"),
              "--plugins",
              own)
          .requireOutput();
      manifests.add(Files.readString(directory.resolve("changing/model.toml")));
    }
    assertThat(manifests).doesNotHaveDuplicates();
    assertThat(CommandResult.of("plugins", "--plugins", own).requireOutput())
        .contains("[flat.jar]", "[greeter.jar]");
  }
}
