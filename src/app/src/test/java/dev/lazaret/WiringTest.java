package dev.lazaret;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;

import dev.lazaret.app.Application;
import org.junit.jupiter.api.Test;

class WiringTest {
  @Test
  void onlyTheEntryPointsUseTheApplication() {
    classes()
        .that()
        .belongToAnyOf(Application.class)
        .should()
        .onlyHaveDependentClassesThat()
        .resideInAnyPackage("dev.lazaret", "dev.lazaret.app", "dev.lazaret.cli")
        .check(ArchitectureTest.PRODUCT);
  }
}
