package dev.lazaret.sandbox;

import dev.lazaret.error.UsageException;
import dev.lazaret.settings.Home;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.input.BoundedInputStream;

/**
 * The published model on which our encoder builds. It enters the cache from the hub or from the
 * operator's folder, and only with the digests that the encoder was trained on.
 */
public final class BaseModel {
  public static final String NAME = "ibm-granite/granite-embedding-107m-multilingual";
  private static final String REVISION = "d6cffd338414d6a1c1f5decfad5fec62eebc90d5";

  private record Pinned(String name, long bytes, String sha256) {}

  private static final List<Pinned> FILES =
      List.of(
          new Pinned(
              "tokenizer.json",
              9_081_382,
              "7fc9e475f2ac473f070052d92b0c46ec2b91d9cd672935feb6fd837a65d33f78"),
          new Pinned(
              "model.safetensors",
              214_000_232,
              "ae6f20cc5dc433041118c900b652d87532e1335dade78c37765f0b94d1161283"));

  private static final int CONNECT_MILLIS = 10_000;
  private static final int SILENCE_MILLIS = 120_000;

  @FunctionalInterface
  private interface Origin {
    InputStream open(String name) throws IOException;
  }

  private BaseModel() {}

  /** The hub's address, which HF_ENDPOINT changes as it does for the hub's own clients. */
  public static URI hub() {
    return URI.create(
        Objects.requireNonNullElse(System.getenv("HF_ENDPOINT"), "https://huggingface.co"));
  }

  /** Returns the model's folder in the cache, after downloading it if it is missing. */
  public static Path fromHub(Home home, URI hub, Consumer<String> progress) throws IOException {
    return obtain(
        home,
        name -> {
          if (name.equals(FILES.get(0).name())) {
            progress.accept("Downloading the injection detector's base model (223 MB, once)");
          }
          URI file =
              URI.create(
                  hub.toString().replaceAll("/$", "")
                      + "/"
                      + NAME
                      + "/resolve/"
                      + REVISION
                      + "/"
                      + name);
          URLConnection connection = file.toURL().openConnection(proxyFor(hub));
          connection.setConnectTimeout(CONNECT_MILLIS);
          connection.setReadTimeout(SILENCE_MILLIS);
          return connection.getInputStream();
        });
  }

  public static Path fromFolder(Home home, Path folder) {
    try {
      return obtain(home, name -> Files.newInputStream(folder.resolve(name)));
    } catch (IOException e) {
      throw new UsageException(
          "injection.model must name a folder with tokenizer.json and model.safetensors of %s, revision %s: %s"
              .formatted(NAME, REVISION, e),
          e);
    }
  }

  private static Path obtain(Home home, Origin origin) throws IOException {
    var cache = new Cache(home.cache());
    return cache.obtain(
        cache.path("models", FILES),
        folder -> {
          Files.createDirectory(folder);
          for (Pinned file : FILES) {
            copy(origin, file, folder.resolve(file.name()));
          }
          RootFileSystem.openToAll(folder);
        });
  }

  private static void copy(Origin origin, Pinned file, Path target) throws IOException {
    try (InputStream in =
        BoundedInputStream.builder()
            .setInputStream(origin.open(file.name()))
            .setMaxCount(file.bytes() + 1)
            .get()) {
      Files.copy(in, target);
    }
    if (!new DigestUtils("SHA-256").digestAsHex(target).equals(file.sha256())) {
      throw new IOException(file.name() + " does not have the SHA-256 " + file.sha256());
    }
  }

  private static Proxy proxyFor(URI hub) {
    String named =
        System.getenv()
            .getOrDefault("HTTPS_PROXY", System.getenv().getOrDefault("https_proxy", ""));
    if (named.isBlank() || !"https".equals(hub.getScheme())) {
      return Proxy.NO_PROXY;
    }
    URI proxy = URI.create(named.contains("://") ? named : "http://" + named);
    return new Proxy(
        Proxy.Type.HTTP,
        new InetSocketAddress(proxy.getHost(), proxy.getPort() < 0 ? 80 : proxy.getPort()));
  }
}
