package dev.orrery.samples.launcher;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** It lives in this module because this one sees all the others. */
class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.orrery");
  private static final String GAME = "dev.orrery.game..";
  private static final String[] KERNEL = {
    "dev.orrery", "dev.orrery.space", "dev.orrery.internal..", GAME
  };

  /** Buffers, their byte order and the charsets for them, none of which does any I/O. */
  private static final DescribedPredicate<JavaClass> BYTES_IN_MEMORY =
      JavaClass.Predicates.assignableTo(java.nio.Buffer.class)
          .or(
              JavaClass.Predicates.belongToAnyOf(
                  java.nio.ByteOrder.class,
                  java.nio.charset.Charset.class,
                  java.nio.charset.StandardCharsets.class));

  @Test
  void modulesDependOneWay() {
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .layer("kernel")
        .definedBy(KERNEL)
        .layer("persistence")
        .definedBy("dev.orrery.persistence..")
        .layer("runtime")
        .definedBy("dev.orrery.runtime..")
        .layer("lua")
        .definedBy("dev.orrery.lua..")
        .layer("inspector")
        .definedBy("dev.orrery.inspector..")
        .layer("cluster")
        .definedBy("dev.orrery.cluster..")
        .layer("test kit")
        .definedBy("dev.orrery.testing..")
        .layer("samples")
        .definedBy("dev.orrery.samples..")
        .whereLayer("persistence")
        .mayOnlyBeAccessedByLayers("runtime", "lua", "inspector", "cluster", "test kit", "samples")
        .whereLayer("runtime")
        .mayOnlyBeAccessedByLayers("lua", "inspector", "cluster", "test kit", "samples")
        .whereLayer("inspector")
        .mayOnlyBeAccessedByLayers("samples")
        .whereLayer("cluster")
        .mayOnlyBeAccessedByLayers("samples")
        .whereLayer("lua")
        .mayOnlyBeAccessedByLayers("samples")
        .whereLayer("test kit")
        .mayNotBeAccessedByAnyLayer()
        .whereLayer("samples")
        .mayNotBeAccessedByAnyLayer()
        .check(CLASSES);
  }

  @Test
  void internalPackagesHaveNoCycle() {
    slices().matching("dev.orrery.internal.(*)..").should().beFreeOfCycles().check(CLASSES);
    slices()
        .matching("dev.orrery.persistence.internal.(*)..")
        .should()
        .beFreeOfCycles()
        .check(CLASSES);
    slices()
        .matching("dev.orrery.inspector.internal.(*)..")
        .should()
        .beFreeOfCycles()
        .check(CLASSES);
    slices().matching("dev.orrery.cluster.internal.(*)..").should().beFreeOfCycles().check(CLASSES);
    slices().matching("dev.orrery.lua.internal.(*)..").should().beFreeOfCycles().check(CLASSES);
    slices().matching("dev.orrery.runtime.internal.(*)..").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void otherModulesUseJustTheListedClassesOfTheKernel() throws IOException {
    Path list = Path.of(System.getProperty("project.root"), "config/kernel-spi.txt");
    Set<String> used =
        CLASSES
            .that(DescribedPredicate.not(JavaClass.Predicates.resideInAnyPackage(KERNEL)))
            .stream()
            .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
            .map(dependency -> dependency.getTargetClass().getBaseComponentType().getName())
            .filter(name -> name.startsWith("dev.orrery.internal."))
            .map(name -> name.replaceAll("dev.orrery.internal.|\\$.*", ""))
            .collect(Collectors.toSet());

    assertThat(used)
        .hasSizeLessThanOrEqualTo(50)
        .containsExactlyInAnyOrderElementsOf(
            Files.readAllLines(list).stream().filter(line -> !line.startsWith("#")).toList());
  }

  @Test
  void samplesAndGamePartsUseNothingInternal() {
    noClasses()
        .that()
        .resideInAnyPackage("dev.orrery.samples..", GAME)
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.orrery..internal..")
        .check(CLASSES);
  }

  @Test
  void onlySamplesUseTheGameParts() {
    noClasses()
        .that()
        .resideOutsideOfPackages(GAME, "dev.orrery.samples..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage(GAME)
        .check(CLASSES);
  }

  @Test
  void kernelHasNoPekkoNoIoAndStartsNoThread() {
    noClasses()
        .that()
        .resideInAnyPackage(KERNEL)
        .should()
        .dependOnClassesThat(
            JavaClass.Predicates.resideInAnyPackage(
                    "org.apache.pekko..", "java.io..", "java.nio..", "java.net..")
                .and(DescribedPredicate.not(BYTES_IN_MEMORY)))
        .orShould()
        .dependOnClassesThat()
        .areAssignableTo(java.util.concurrent.Executor.class)
        .orShould()
        .callMethod(Thread.class, "start")
        .check(CLASSES);
  }

  @Test
  void persistenceHasNoPekkoAndNoJavaSerialization() {
    noClasses()
        .that()
        .resideInAPackage("dev.orrery.persistence..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.pekko..")
        .orShould()
        .dependOnClassesThat()
        .areAssignableTo(java.io.ObjectInput.class)
        .orShould()
        .callMethod(Class.class, "forName", String.class)
        .check(CLASSES);
  }

  @Test
  void theClusterLoadsNoClassByNameAndHasNoJavaSerialization() {
    noClasses()
        .that()
        .resideInAPackage("dev.orrery.cluster..")
        .should()
        .dependOnClassesThat()
        .areAssignableTo(java.io.ObjectInput.class)
        .orShould()
        .callMethod(Class.class, "forName", String.class)
        .check(CLASSES);
  }
}
