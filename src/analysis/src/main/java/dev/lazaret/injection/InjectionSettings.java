package dev.lazaret.injection;

import dev.lazaret.document.Checks;
import org.jspecify.annotations.Nullable;

/**
 * The {@code injection} section of the settings.
 *
 * @param quarantineAbove the risk above which a document is withheld; none by default
 * @param detection {@code reduced} leaves the encoder out, and {@code off} the rules as well
 * @param model a folder with the base model's files, in place of the download
 */
public record InjectionSettings(
    @Nullable Double quarantineAbove,
    String detection,
    @Nullable String model,
    @Nullable OwnModel ownModel,
    @Nullable Endpoint secondOpinion) {
  public static final InjectionSettings DEFAULT =
      new InjectionSettings(null, "full", null, null, null);

  /** YAML reads a bare {@code off} as false. */
  public Checks.Detection level() {
    return switch (detection) {
      case "off", "false" -> Checks.Detection.OFF;
      case "reduced" -> Checks.Detection.REDUCED;
      default -> Checks.Detection.FULL;
    };
  }

  /**
   * The operator's ONNX classifier.
   *
   * @param folder holds model.onnx and tokenizer.json
   * @param label the number of the class that means an injection; 1 if absent
   */
  public record OwnModel(String folder, @Nullable Integer label) {}

  /** The part of an endpoint's settings that decides results, and so enters the rules' digest. */
  public record Endpoint(String url, String model) {}
}
