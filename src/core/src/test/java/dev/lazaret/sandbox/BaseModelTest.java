package dev.lazaret.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lazaret.error.UsageException;
import dev.lazaret.settings.Home;
import dev.lazaret.testing.Site;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BaseModelTest {
  @TempDir private Path folder;

  private Home home() {
    return new Home(folder.resolve("home"), folder.resolve("cache"));
  }

  @Test
  void keepsNothingOfADownloadWithAnotherDigest() {
    String path = "/" + BaseModel.NAME + "/resolve/d6cffd338414d6a1c1f5decfad5fec62eebc90d5/";
    try (var hub = new Site().page(path + "tokenizer.json", "application/json", "{}")) {
      assertThatThrownBy(() -> BaseModel.fromHub(home(), URI.create(hub.url("/")), step -> {}))
          .isInstanceOf(IOException.class)
          .hasMessageContaining("tokenizer.json does not have the SHA-256");
    }
    assertThat(folder.resolve("cache/sandbox/models")).isEmptyDirectory();
  }

  @Test
  void namesTheModelThatAFolderMustHold() throws IOException {
    Files.writeString(folder.resolve("tokenizer.json"), "{}");

    assertThatThrownBy(() -> BaseModel.fromFolder(home(), folder))
        .isInstanceOf(UsageException.class)
        .hasMessageContainingAll("injection.model", BaseModel.NAME, "SHA-256");
  }
}
