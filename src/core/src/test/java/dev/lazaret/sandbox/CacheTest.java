package dev.lazaret.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CacheTest {
  @TempDir Path folder;

  @Test
  void aFailedBuildLeavesNothingAndAFinishedOneIsKept() throws IOException {
    var cache = new Cache(folder);
    Path entry = cache.path("images", "a");
    Cache.Builder failing =
        target -> {
          Files.writeString(target, "half");
          throw new IOException("disk full");
        };

    assertThatThrownBy(() -> cache.obtain(entry, failing)).hasMessage("disk full");
    assertThat(entry.getParent()).isEmptyDirectory();
    cache.obtain(entry, target -> Files.writeString(target, "whole"));
    assertThat(cache.obtain(entry, failing)).hasContent("whole");
  }

  @Test
  void pruningSparesTheNewestAndWhatIsInUse() throws IOException {
    assertThat(survivingAges("busy", 0, 1, 1, 2, 4)).containsExactly(0, 1, 1, 2);
    assertThat(survivingAges("quiet", 50, 60, 70, 80)).containsExactly(50, 60, 70);
  }

  private List<Integer> survivingAges(String kind, int... hours) throws IOException {
    var cache = new Cache(folder);
    for (int i = 0; i < hours.length; i++) {
      Path entry = Files.createDirectories(cache.path(kind, i));
      Files.setLastModifiedTime(
          entry, FileTime.from(Instant.now().minus(Duration.ofHours(hours[i]))));
    }
    cache.obtain(cache.path(kind, "new"), Files::createDirectory);
    List<Integer> left = new ArrayList<>();
    for (int i = 0; i < hours.length; i++) {
      if (Files.exists(cache.path(kind, i))) {
        left.add(hours[i]);
      }
    }
    return left;
  }
}
