package org.tolkmt.acceptance;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.GeneralCodingRules;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Dependency rules that the Maven module graph does not enforce.
class ArchitectureTest {
  private static final JavaClasses TOLK =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .withImportOption(location -> !location.contains("/zstd/shaded/"))
          .importPackages("org.tolkmt");

  private static final Pattern ENTRY_POINT =
      Pattern.compile(
          "org\\.tolkmt\\.pipeline\\.(TranslationSystem|Trainer|Retuner|BulkTranslator|ModelBrowser|Moses|TrainingConfig|PhraseEngine)\\b.*");

  /// One slice per package, with two exceptions that released names require: `api.work` belongs to
  /// `api`, and the pipeline's entry points are separate from the value types in their package.
  private static final class PackageSlices implements SliceAssignment {
    @Override
    public SliceIdentifier getIdentifierOf(JavaClass type) {
      return SliceIdentifier.of(
          ENTRY_POINT.matcher(type.getName()).matches()
              ? "pipeline entry points"
              : type.getPackageName().replace(".api.work", ".api"));
    }

    @Override
    public String getDescription() {
      return "packages";
    }
  }

  @Test
  void packagesHaveNoCycle() {
    slices().assignedFrom(new PackageSlices()).should().beFreeOfCycles().check(TOLK);
  }

  /// The command and the plugins run on the class path, where the JVM ignores `exports`.
  @ParameterizedTest
  @ValueSource(strings = {"align", "phrase", "lm", "decoder", "pipeline"})
  void otherModulesUseOnlyExportedPackages(String name) {
    String module = "org.tolkmt." + name;
    ModuleDescriptor descriptor =
        ModuleFinder.of(Path.of("mt-" + name, "target/classes"))
            .find(module)
            .orElseThrow()
            .descriptor();
    Set<String> internalPackages = new HashSet<>(descriptor.packages());
    descriptor.exports().forEach(exported -> internalPackages.remove(exported.source()));
    assertThat(internalPackages).isNotEmpty();
    noClasses()
        .that()
        .resideOutsideOfPackage(module + "..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(internalPackages.toArray(String[]::new))
        .check(TOLK);
  }

  @Test
  void onlySingleStageCommandsDependOnStageModules() {
    noClasses()
        .that()
        .resideInAPackage("..cli..")
        .and()
        .resideOutsideOfPackages("..cli.align", "..cli.eval", "..cli.lm", "..cli.text")
        .should()
        .dependOnClassesThat()
        .haveNameMatching("org\\.tolkmt\\.(?!api|core|pipeline|cli).*")
        .check(TOLK);
  }

  @Test
  void libraryCodeNeverPrintsOrExits() {
    noClasses()
        .that()
        // Spark's local cluster and the submitted job have main methods.
        .resideOutsideOfPackages("..cli..", "..spark..", "..submit..")
        .should(GeneralCodingRules.ACCESS_STANDARD_STREAMS)
        .orShould()
        .callMethod(System.class, "exit", int.class)
        .check(TOLK);
  }

  @Test
  void noCodeRequestsGarbageCollection() {
    noClasses()
        .should()
        .callMethod(System.class, "gc")
        .orShould()
        .callMethod(Runtime.class, "gc")
        .check(TOLK);
  }
}
