package dev.lazaret.wire;

import java.util.List;

/**
 * What {@code lazaret doctor} has a worker try. The host makes both targets for the purpose.
 *
 * @param port a listener on the host's loopback
 * @param file a file on the host that anyone may read
 */
public record Probe(int port, String file) {
  /**
   * What the worker found.
   *
   * @param interfaces its network interfaces, apart from its own loopback
   * @param writable the folders outside /tmp in which it could create a file
   * @param variables the names of its environment variables
   * @param ocr whether Tesseract runs
   */
  public record Findings(
      boolean connected,
      List<String> interfaces,
      boolean readFile,
      int uid,
      List<String> writable,
      List<String> variables,
      boolean ocr) {}
}
