package dev.lazaret.worker.main;

import java.io.IOException;

/** The program in the sandbox: it reads the documents that arrive on standard input. */
public final class WorkerMain {
  /** Readers recurse over a document's tree; this is room for some 50,000 levels. */
  private static final long STACK_BYTES = 16 << 20;

  private WorkerMain() {}

  public static void main(String[] arguments) {
    new Thread(null, WorkerMain::serve, "worker", STACK_BYTES).start();
  }

  private static void serve() {
    try {
      HostConnection.standard().serve(DocumentReader::read);
    } catch (IOException | RuntimeException | Error e) {
      e.printStackTrace();
    } finally {
      // A library's thread must not keep a worker alive that no longer listens.
      Runtime.getRuntime().halt(0);
    }
  }
}
