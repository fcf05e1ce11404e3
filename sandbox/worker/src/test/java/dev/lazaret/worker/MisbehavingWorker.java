package dev.lazaret.worker;

import dev.lazaret.wire.Block;
import dev.lazaret.wire.Format;
import dev.lazaret.wire.Frame;
import dev.lazaret.wire.FrameOutput;
import dev.lazaret.wire.Job;
import dev.lazaret.wire.PageResources;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.Reply;
import dev.lazaret.worker.main.HostConnection;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** A worker that takes its document as an order: a verb, and perhaps an argument. */
public final class MisbehavingWorker {
  private static final Path MARKER = Path.of("/tmp/marker");
  private static final FileOutputStream WIRE = new FileOutputStream(FileDescriptor.out);
  private static boolean marked;

  private MisbehavingWorker() {}

  public static void main(String[] arguments) throws IOException {
    HostConnection.standard().serve(MisbehavingWorker::obey);
  }

  private static Reply obey(byte[] bytes, Job job, PageResources sheets, WorkClock clock) {
    String[] order = new String(bytes, StandardCharsets.UTF_8).split(" ", 2);
    String answer;
    try {
      answer =
          order[0].equals("rest")
              ? rest(Long.parseLong(order[1]), clock)
              : carryOut(order[0], order[order.length - 1]);
    } catch (IOException | ReflectiveOperationException e) {
      answer = e.getClass().getSimpleName();
    }
    var out = new ReadingBuilder(job);
    out.add(Block.paragraph(answer, Place.NOWHERE));
    return out.finish(Format.TEXT);
  }

  private static String carryOut(String verb, String argument)
      throws IOException, ReflectiveOperationException {
    switch (verb) {
      case "connect" ->
          new Socket(InetAddress.getLoopbackAddress(), Integer.parseInt(argument)).close();
      case "read" -> Files.readString(Path.of(argument));
      case "write" -> Files.writeString(Path.of(argument), "x");
      case "load" -> Class.forName(argument);
      case "mark" -> {
        marked = true;
        Files.writeString(MARKER, "x");
      }
      case "look" -> {
        return "memory " + marked + ", disk " + Files.exists(MARKER);
      }
      case "threads" -> {
        return startsThreads(Integer.parseInt(argument)) ? "done" : "refused";
      }
      case "shout" -> System.err.println(argument.repeat(20_000));
      case "die" -> Runtime.getRuntime().halt(1);
      case "hang" -> sleepForEver();
      case "spin" -> {
        while (true) {
          Thread.onSpinWait();
        }
      }
      case "babble" -> WIRE.write("Here is your document.".getBytes(StandardCharsets.UTF_8));
      case "flood" -> flood();
      case "hoard" -> hoard();
      default -> {
        return "ready";
      }
    }
    return "done";
  }

  /** Gets no processor for a while, as on a busy machine, and says what the host has counted. */
  private static String rest(long millis, WorkClock clock) {
    new CompletableFuture<>().completeOnTimeout(0, millis, TimeUnit.MILLISECONDS).join();
    return Long.toString(clock.millisSpent());
  }

  private static void sleepForEver() {
    while (true) {
      LockSupport.park();
    }
  }

  private static boolean startsThreads(int count) {
    try {
      for (int i = 0; i < count; i++) {
        new Thread(MisbehavingWorker::sleepForEver).start();
      }
      return true;
    } catch (OutOfMemoryError e) {
      return false;
    }
  }

  private static void flood() throws IOException {
    String block = "{\"type\":\"quote\",\"place\":{},\"spans\":[]}";
    String part = "{\"blocks\":[" + (block + ",").repeat(2_000) + block + "]}";
    var out = new FrameOutput(WIRE);
    while (true) {
      out.bytes(Frame.PART, part.getBytes(StandardCharsets.UTF_8)).flush();
    }
  }

  /** Takes a gigabyte outside the heap, where the JVM's own limit does not count it. */
  private static void hoard() throws ReflectiveOperationException {
    Class<?> type = Class.forName("sun.misc.Unsafe");
    var field = type.getDeclaredField("theUnsafe");
    field.setAccessible(true);
    Object unsafe = field.get(null);
    long size = 1L << 30;
    Object address = type.getMethod("allocateMemory", long.class).invoke(unsafe, size);
    type.getMethod("setMemory", long.class, long.class, byte.class)
        .invoke(unsafe, address, size, (byte) 1);
    sleepForEver();
  }
}
