package dev.lazaret.cli;

import dev.lazaret.error.UnavailableException;
import dev.lazaret.sandbox.BaseModel;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "model",
    description =
        "Downloads the injection detector's base model ahead of time, and prints its folder.")
@SuppressWarnings("NullAway.Init")
final class ModelCommand extends BaseCommand {
  @Mixin private HomeOption home;

  @Override
  public Integer call() {
    try {
      out().println(BaseModel.fromHub(home.settings().home(), BaseModel.hub(), this::warn));
    } catch (IOException e) {
      throw new UnavailableException(
          "The base model could not be downloaded ("
              + e
              + "). HF_ENDPOINT names a mirror, and HTTPS_PROXY a proxy.",
          e);
    }
    return ExitStatus.DELIVERED;
  }
}
