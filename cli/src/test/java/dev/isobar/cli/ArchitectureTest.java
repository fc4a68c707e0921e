package dev.isobar.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.GeneralCodingRules.ACCESS_STANDARD_STREAMS;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.junit.AnalyzeClasses;
import com.tngtech.archunit.junit.ArchTest;
import com.tngtech.archunit.lang.ArchRule;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import java.util.Random;

@AnalyzeClasses(packages = "dev.isobar", importOptions = ImportOption.DoNotIncludeTests.class)
class ArchitectureTest {
  /** Maven keeps the modules in order, and this the packages within them. */
  @ArchTest
  static final ArchRule PACKAGES_HAVE_NO_CYCLES =
      slices().matching("dev.isobar.(**)").should().beFreeOfCycles();

  @ArchTest static final ArchRule BROKER_HAS_NO_CYCLES = noClassCycles("dev.isobar.core.broker");
  @ArchTest static final ArchRule NODE_HAS_NO_CYCLES = noClassCycles("dev.isobar.core.node");

  @ArchTest
  static final ArchRule TRACE_READERS_HAVE_NO_CYCLES = noClassCycles("dev.isobar.scenario.trace");

  @ArchTest
  static final ArchRule LIBRARIES_NEVER_PRINT =
      noClasses()
          .that()
          .resideOutsideOfPackage("dev.isobar.cli..")
          .should(ACCESS_STANDARD_STREAMS)
          .orShould()
          .dependOnClassesThat()
          .resideInAnyPackage("picocli..", "dev.isobar.cli..");

  /** This is also what keeps a job's true duration and another site's true state from a policy. */
  @ArchTest
  static final ArchRule POLICIES_SEE_ONLY_THE_POLICY_API =
      noClasses()
          .that()
          .resideInAPackage("dev.isobar.policies..")
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(
              "dev.isobar.core.balancer..",
              "dev.isobar.core.broker..",
              "dev.isobar.core.catalog..",
              "dev.isobar.core.link..",
              "dev.isobar.core.message..",
              "dev.isobar.core.node..",
              "dev.isobar.core.result..",
              "dev.isobar.core.runtime..",
              "dev.isobar.scenario..");

  @ArchTest
  static final ArchRule SIMULATION_NEEDS_NO_SPRING =
      noClasses()
          .that()
          .resideInAnyPackage(
              "dev.isobar.core..",
              "dev.isobar.policies..",
              "dev.isobar.scenario..",
              "dev.isobar.simulator..",
              "dev.isobar.study..",
              "dev.isobar.report..",
              "dev.isobar.text..",
              "dev.isobar.cli.simulate..")
          .should()
          .dependOnClassesThat()
          .resideInAPackage("org.springframework..");

  @ArchTest
  static final ArchRule TIME_AND_CHANCE_ARE_HANDED_IN =
      noClasses()
          .that()
          .resideInAnyPackage(
              "dev.isobar.core..", "dev.isobar.policies..", "dev.isobar.simulator..")
          .should()
          .callMethod(System.class, "nanoTime")
          .orShould()
          .callMethod(System.class, "currentTimeMillis")
          .orShould()
          .callMethod(Math.class, "random")
          .orShould()
          .dependOnClassesThat()
          .areAssignableTo(Random.class);

  /** Each top-level class of the package, with its nested classes, is a slice. */
  private static ArchRule noClassCycles(String packageName) {
    SliceAssignment byClass =
        new SliceAssignment() {
          @Override
          public SliceIdentifier getIdentifierOf(JavaClass type) {
            return type.getPackageName().equals(packageName)
                ? SliceIdentifier.of(type.getName().replaceFirst("\\$.*", ""))
                : SliceIdentifier.ignore();
          }

          @Override
          public String getDescription() {
            return "the classes of " + packageName;
          }
        };
    return slices().assignedFrom(byClass).should().beFreeOfCycles();
  }
}
