package dev.lazaret;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.lazaret.wire.OutsideBytes;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  static final String WORKER = "dev.lazaret.worker..";
  static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.lazaret");

  @Test
  void onlyTheWorkerParses() {
    noClasses()
        .that()
        .resideOutsideOfPackage(WORKER)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            WORKER,
            "org.apache.tika..",
            "org.apache.pdfbox..",
            "org.apache.fontbox..",
            "org.apache.poi..",
            "org.apache.james..",
            "org.apache.commons.compress..",
            "org.jsoup..",
            "org.htmlunit..",
            "com.helger..",
            "org.commonmark..",
            "javax.xml..",
            "org.xml..",
            "org.w3c..",
            "javax.swing..")
        .check(PRODUCT);
  }

  @Test
  void theHostOpensNoArchiveImageOrMimePart() {
    // WorkerJar repacks Lazaret's own jar.
    noClasses()
        .that()
        .resideOutsideOfPackage(WORKER)
        .and()
        .doNotHaveSimpleName("WorkerJar")
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "java\\.util\\.zip\\.Zip(File|InputStream)|javax\\.imageio\\.ImageReader|jakarta\\.mail\\.(internet\\.Mime)?(Multipart|BodyPart)")
        .check(PRODUCT);
    noClasses()
        .that()
        .resideOutsideOfPackage(WORKER)
        .should()
        .callMethodWhere(
            describe(
                "decodes an image or a mail",
                call ->
                    (call.getTargetOwner().getName() + "." + call.getName())
                        .matches("javax\\.imageio\\.ImageIO\\.read|.*mail\\..*\\.getContent")))
        .check(PRODUCT);
  }

  @Test
  void theWorkerKnowsNothingOfTheHost() {
    noClasses()
        .that()
        .resideInAnyPackage(WORKER, "dev.lazaret.wire..")
        .should()
        .dependOnClassesThat(
            resideInAPackage("dev.lazaret..")
                .and(not(resideInAnyPackage(WORKER, "dev.lazaret.wire.."))))
        .check(PRODUCT);
  }

  @Test
  void outsideBytesAreOpenedOnlyToMoveScanOrStoreThem() {
    noClasses()
        .that()
        .resideOutsideOfPackages(
            WORKER,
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
