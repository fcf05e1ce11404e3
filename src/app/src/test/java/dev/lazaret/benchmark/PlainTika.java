package dev.lazaret.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.apache.tika.Tika;
import org.apache.tika.exception.TikaException;

/** Prints each file's text as Tika does by default, on every core and with no sandbox. */
final class PlainTika {
  private PlainTika() {}

  public static void main(String[] files) {
    var tika = new Tika();
    tika.setMaxStringLength(-1);
    ExecutorService threads =
        Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
    Stream.of(files)
        .map(file -> CompletableFuture.supplyAsync(() -> text(tika, file), threads))
        .toList()
        .forEach(text -> System.out.println(text.join()));
    threads.shutdown();
  }

  private static String text(Tika tika, String file) {
    try {
      return tika.parseToString(Path.of(file));
    } catch (IOException | TikaException e) {
      System.err.println("Tika failed on " + file);
      return "";
    }
  }
}
