package dev.lazaret;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.lazaret.analysis.Analysis;
import dev.lazaret.pipeline.Pipeline;
import dev.lazaret.wire.OutsideBytes;
import dev.lazaret.worker.FormatReader;
import java.net.MalformedURLException;
import java.net.URL;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The rules that the modules' dependencies cannot hold. */
class ArchitectureTest {
  static final JavaClasses PRODUCT =
      modulesOf(
          OutsideBytes.class, FormatReader.class, Analysis.class, Pipeline.class, Lazaret.class);

  static JavaClasses modulesOf(Class<?>... types) {
    ArchConfiguration.get().setResolveMissingDependenciesFromClassPath(false);
    return new ClassFileImporter()
        .importUrls(
            Stream.of(types)
                .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
                .map(ArchitectureTest::asFolder)
                .toList());
  }

  static URL asFolder(URL location) {
    try {
      return location.getPath().endsWith(".jar") ? new URL("jar:" + location + "!/") : location;
    } catch (MalformedURLException e) {
      throw new IllegalStateException(e);
    }
  }

  @Test
  void noPackagesDependOnEachOther() {
    slices().matching("dev.(**)").should().beFreeOfCycles().check(PRODUCT);
  }

  @Test
  void noTwoClassesShareAName() {
    Map<String, Long> counts =
        PRODUCT.stream()
            .filter(type -> type.isTopLevelClass() && !type.getName().endsWith("package-info"))
            .collect(Collectors.groupingBy(JavaClass::getSimpleName, Collectors.counting()));

    assertThat(counts).containsKeys("Pipeline", "PdfReader");
    assertThat(counts.keySet().stream().filter(name -> counts.get(name) > 1)).isEmpty();
  }

  @Test
  void outsideBytesAreOpenedOnlyToMoveScanOrStoreThem() {
    noClasses()
        .that()
        .resideOutsideOfPackages(
            "dev.lazaret.worker..",
            "dev.lazaret.wire..",
            "dev.lazaret.sandbox..",
            "dev.lazaret.malware..",
            "dev.lazaret.store..",
            "dev.lazaret.egress..",
            "dev.lazaret.kafka..",
            "dev.lazaret.client..")
        // Scanned text came as a string, and is turned back into one.
        .and()
        .doNotHaveSimpleName("Admit")
        .should()
        .callMethod(OutsideBytes.class, "open", OutsideBytes.Purpose.class)
        .check(PRODUCT);
  }
}
