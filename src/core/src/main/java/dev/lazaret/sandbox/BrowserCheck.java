package dev.lazaret.sandbox;

import dev.lazaret.error.UnavailableException;
import dev.lazaret.sandbox.Doctor.Check;
import dev.lazaret.sandbox.Doctor.Status;
import dev.lazaret.settings.Settings;
import dev.lazaret.wire.Allowance;
import dev.lazaret.wire.Job;
import dev.lazaret.wire.OutsideBytes;
import dev.lazaret.wire.PageResources;
import dev.lazaret.wire.ReadOptions;
import dev.lazaret.wire.Reply;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.function.Consumer;

/** The doctor's check of the browser: it is fetched if need be, and reads a page in its sandbox. */
public final class BrowserCheck {
  /** Chromium has a release with security fixes every few weeks. */
  private static final int MAX_DAYS = 60;

  private static final Job JOB =
      new Job("a.html", null, null, ReadOptions.DEFAULT, new Allowance(1, 1, 1 << 20, 120_000));
  private static final String PAGE = "<script>document.write('Ready')</script>";

  private BrowserCheck() {}

  public static Check examine(Settings settings, Consumer<String> progress) {
    var cache = new Cache(settings.home().cache());
    SandboxSettings section = SandboxSettings.from(settings);
    try (var plain = new GvisorLauncher(WorkerProgram.standard(), section, cache, progress);
        var launcher = plain.withBrowser();
        var pool = new WorkerPool(launcher, section, SandboxFactory.Usage.call(0, false))) {
      Browser browser = Browser.obtain(section, cache, progress);
      try (Worker worker = launcher.launch()) {
        Optional<Check> breach =
            Doctor.judge(Doctor.probe(worker), false).stream()
                .filter(check -> check.status() == Status.FAILED)
                .findFirst();
        if (breach.isPresent()) {
          return new Check("browser", Status.FAILED, breach.get().detail());
        }
      }
      var page = OutsideBytes.of(PAGE.getBytes(StandardCharsets.UTF_8));
      Reply reply = pool.read(JOB, page, PageResources.NONE, null).reply();
      if (!(reply instanceof Reply.Reading reading) || reading.blocks().isEmpty()) {
        return missing(browser.program() + " reads no page in the sandbox. Install another.");
      }
      return describe(browser, cache, Optional.ofNullable(launcher.whyBooting()));
    } catch (IOException | UnavailableException e) {
      return missing(String.valueOf(e.getMessage()));
    }
  }

  private static Check missing(String why) {
    return new Check("browser", Status.WARNING, "pages that need a browser are withheld. " + why);
  }

  private static Check describe(Browser browser, Cache cache, Optional<String> whyBooting)
      throws IOException {
    long days = Math.max(0, browser.age().toDays());
    String remedies = "";
    if (days > MAX_DAYS) {
      remedies +=
          cache.holds(browser.program())
              ? " To fetch a newer one, delete " + browser.program().getParent() + "."
              : " It lacks security fixes: upgrade it.";
    }
    if (!browser.fontFault().isEmpty()) {
      remedies += " Some scripts have no font. " + browser.fontFault();
    }
    remedies += whyBooting.map(why -> " It is booted for each page: " + why).orElse("");
    String found = browser.version() + ", " + days + (days == 1 ? " day old" : " days old");
    return remedies.isEmpty()
        ? new Check("browser", Status.OK, found)
        : new Check("browser", Status.WARNING, found + "." + remedies);
  }
}
