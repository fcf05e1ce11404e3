package dev.lazaret.detector;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/**
 * The native parts of ONNX Runtime and the tokenizer. The host has them unpacked once, because a
 * sandbox can run nothing that it wrote itself.
 */
public final class NativeLibraries {
  private NativeLibraries() {}

  /** Unpacks the libraries for this processor into the folder that the argument names. */
  public static void main(String[] arguments) throws IOException {
    boolean arm = System.getProperty("os.arch").equals("aarch64");
    String runtime = "/ai/onnxruntime/native/linux-" + (arm ? "aarch64" : "x64");
    String tokenizer = "/native/lib/linux-" + (arm ? "aarch64" : "x86_64") + "/cpu";
    for (String name :
        List.of(
            runtime + "/libonnxruntime.so",
            runtime + "/libonnxruntime4j_jni.so",
            tokenizer + "/libtokenizers.so")) {
      try (InputStream in =
          Objects.requireNonNull(NativeLibraries.class.getResourceAsStream(name), name)) {
        Files.copy(in, Path.of(arguments[0]).resolve(Path.of(name).getFileName()));
      }
    }
  }

  static void use(Path folder) {
    System.setProperty("onnxruntime.native.path", folder.toString());
    System.setProperty("RUST_LIBRARY_PATH", folder.resolve("libtokenizers.so").toString());
    // The tokenizer's library would otherwise ask a cloud's metadata service, to report its use.
    System.setProperty("ai.djl.offline", "true");
    System.setProperty("OPT_OUT_TRACKING", "true");
  }
}
