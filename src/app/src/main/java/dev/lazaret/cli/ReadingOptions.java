package dev.lazaret.cli;

import dev.lazaret.document.IngestOptions;
import dev.lazaret.document.IngestOptions.Isolation;
import dev.lazaret.error.UsageException;
import dev.lazaret.wire.Extra;
import dev.lazaret.wire.ReadOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options that say how documents are read. */
final class ReadingOptions {
  enum Ocr {
    AUTO,
    OFF
  }

  @Option(
      names = "--isolation",
      paramLabel = "document|task",
      description = "'task' lets this call reuse its sandboxes. Default: document.")
  private Isolation isolation = Isolation.DOCUMENT;

  @Option(
      names = "--profile",
      paramLabel = "NAME|FILE",
      description = "The fields to extract: invoice, quotation, or a schema of your own.")
  private @Nullable String profile;

  @Option(names = "--fields-only", description = "Typed values and no free text. Needs --profile.")
  private boolean fieldsOnly;

  @Option(
      names = "--item",
      paramLabel = "TEXT",
      description =
          "Goods that you look for. A line that offers them gets their number. Needs --profile.")
  private List<String> items = new ArrayList<>();

  @Option(
      names = "--ocr",
      paramLabel = "auto|off",
      description = "'auto' reads scans where Tesseract is installed. Default: auto.")
  private Ocr ocr = Ocr.AUTO;

  @Option(
      names = "--include",
      split = "\\s*,\\s*",
      splitSynopsisLabel = ",",
      paramLabel = "KIND",
      converter = ExtraConverter.class,
      description = "Also deliver notes, comments, alt-text or collapsed sections, labelled.")
  private List<Extra> include = new ArrayList<>();

  @Option(names = "--main", description = "Keep a page's main content.")
  private boolean mainOnly;

  IngestOptions options() {
    if (fieldsOnly && profile == null) {
      throw new UsageException(
          "--fields-only needs to know the fields. Add --profile invoice, or another profile.");
    }
    if (!items.isEmpty() && profile == null) {
      throw new UsageException("--item is matched to a profile's lines. Add --profile quotation.");
    }
    return new IngestOptions(
        new ReadOptions(Set.copyOf(include), mainOnly, ocr == Ocr.AUTO, List.of()),
        profile,
        fieldsOnly,
        isolation,
        items);
  }

  static final class ExtraConverter implements ITypeConverter<Extra> {
    @Override
    public Extra convert(String text) {
      return Extra.withCode(text)
          .orElseThrow(
              () ->
                  new TypeConversionException(
                      "'" + text + "' is not one of notes, comments, alt-text, collapsed"));
    }
  }
}
