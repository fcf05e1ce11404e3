package dev.lazaret.worker.html;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.imageio.ImageIO;

/** Chromium, without a network, drawing pages of the tests' own making. */
final class Screen implements AutoCloseable {
  private final Playwright playwright =
      Playwright.create(
          new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
  private final Page page;

  Screen(int width, int height) {
    Path program =
        Stream.of(System.getenv("PATH").split(java.io.File.pathSeparator))
            .map(folder -> Path.of(folder, "chromium"))
            .filter(Files::isExecutable)
            .findFirst()
            .orElseThrow(() -> new IllegalStateException("This test needs chromium on the PATH"));
    Browser browser =
        playwright
            .chromium()
            .launch(
                new BrowserType.LaunchOptions()
                    .setExecutablePath(program)
                    .setArgs(
                        List.of(
                            "--disable-lcd-text",
                            "--disable-background-networking",
                            "--no-proxy-server",
                            "--host-resolver-rules=MAP * ~NOTFOUND")));
    page =
        browser.newPage(
            new Browser.NewPageOptions().setViewportSize(width, height).setOffline(true));
    page.setDefaultTimeout(120_000);
  }

  BufferedImage draw(String html) throws IOException {
    page.setContent("<!doctype html>" + html);
    return ImageIO.read(new ByteArrayInputStream(page.screenshot()));
  }

  /** How many pixels of an area differ between two pictures by this much in some channel. */
  static int differing(BufferedImage one, BufferedImage other, java.awt.Rectangle area, int least) {
    int count = 0;
    for (int y = area.y; y < area.y + area.height; y++) {
      for (int x = area.x; x < area.x + area.width; x++) {
        int first = one.getRGB(x, y);
        int second = other.getRGB(x, y);
        int most = 0;
        for (int shift = 0; shift < 24 && first != second; shift += 8) {
          most = Math.max(most, Math.abs((first >> shift & 255) - (second >> shift & 255)));
        }
        count += most >= least ? 1 : 0;
      }
    }
    return count;
  }

  @Override
  public void close() {
    playwright.close();
  }
}
