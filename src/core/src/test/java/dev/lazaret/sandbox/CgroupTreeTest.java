package dev.lazaret.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A machine has one version of cgroups, so the other is laid out in a folder. */
class CgroupTreeTest {
  @TempDir Path mount;

  @Test
  void versionOneInsideAContainer() throws IOException {
    assertThat(
            CgroupTree.find(
                List.of("4:memory:/docker/a/job", "3:pids:/docker/a", "2:cpuset:/", "0::/"),
                List.of(
                    "40 36 0:36 /docker/a /cg/memory rw master:1 - cgroup cgroup rw,memory",
                    "41 36 0:37 /docker/a /cg/pids rw - cgroup cgroup rw,pids",
                    "42 36 0:38 / /cg/cpuset rw - cgroup cgroup rw,cpuset"),
                77))
        .contains(
            new CgroupTree(
                false, Map.of("memory", Path.of("/cg/memory/job"), "pids", Path.of("/cg/pids"))));
  }

  @Test
  void versionTwoMovesTheHostOutOfACgroupThatIsItsAlone() throws IOException {
    Path own = mount.resolve("own.service");

    assertThat(unified("77\n"))
        .contains(new CgroupTree(true, Map.of("memory", own, "pids", own, "cpu", own)));
    assertThat(own.resolve("lazaret-host/cgroup.procs")).hasContent("77");
    assertThat(own.resolve("cgroup.subtree_control")).hasContent("+memory +pids +cpu");
  }

  @Test
  void versionTwoLeavesASharedCgroupAlone() throws IOException {
    assertThat(unified("12\n77\n")).isEmpty();
    assertThat(mount.resolve("own.service/lazaret-host")).doesNotExist();
  }

  private Optional<CgroupTree> unified(String processes) throws IOException {
    Path own = Files.createDirectory(mount.resolve("own.service"));
    Files.writeString(own.resolve("cgroup.controllers"), "cpu io memory pids\n");
    Files.writeString(own.resolve("cgroup.subtree_control"), "\n");
    Files.writeString(own.resolve("cgroup.procs"), processes);
    return CgroupTree.find(
        List.of("0::/own.service"),
        List.of("30 24 0:26 / " + mount + " rw shared:4 - cgroup2 cgroup2 rw,nsdelegate"),
        77);
  }
}
