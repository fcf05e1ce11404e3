package dev.lazaret.kafka;

import dev.lazaret.document.Arrival;
import dev.lazaret.document.Channel;
import dev.lazaret.document.Context;
import dev.lazaret.error.UnavailableException;
import dev.lazaret.intake.Arrivals;
import dev.lazaret.settings.Limits;
import dev.lazaret.wire.OutsideBytes;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.UUID;

/** The folder that senders and nodes share. A task reaches only the subfolder with its id. */
public record BodyFolder(Path root) {
  /** Copies bytes in under their digest. No node ever sees a part of them. */
  WorkMessage.Reference put(String task, OutsideBytes bytes) {
    requireRoot();
    Path draft = root.resolve(task).resolve("." + UUID.randomUUID() + ".part");
    try (InputStream in = bytes.open(OutsideBytes.Purpose.STORE)) {
      Files.createDirectories(root.resolve(task));
      try (FileChannel file =
          FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
        in.transferTo(java.nio.channels.Channels.newOutputStream(file));
        file.force(true);
      }
      Files.move(draft, draft.resolveSibling(bytes.sha256()), StandardCopyOption.ATOMIC_MOVE);
      return new WorkMessage.Reference(bytes.sha256(), bytes.sha256());
    } catch (IOException e) {
      draft.toFile().delete();
      throw new UnavailableException(
          "Cannot write to " + root.resolve(task) + ". Check its owner and its disk.", e);
    }
  }

  /** What lies outside the task's folder answers exactly as a missing file does. */
  Arrival read(WorkMessage.Reference reference, String name, Context context, Limits limits) {
    requireRoot();
    Arrival arrival;
    try {
      Path own = root.toRealPath().resolve(context.task());
      Path file = own.resolve(reference.path()).toRealPath();
      if (!file.startsWith(own) || !Files.isRegularFile(file)) {
        throw missing();
      }
      try (InputStream in = Files.newInputStream(file, LinkOption.NOFOLLOW_LINKS)) {
        arrival = Arrivals.read(Channel.KAFKA, name, in, context, limits);
      } catch (java.nio.file.FileSystemException e) {
        throw e;
      } catch (IOException e) {
        throw new UnavailableException(
            "Reading from "
                + root
                + " broke off. Check its mount, and the room in the temporary folder.",
            e);
      }
    } catch (IOException | InvalidPathException e) {
      throw missing();
    }
    if (arrival.refusal() == null
        && !arrival.content().sha256().equalsIgnoreCase(reference.sha256())) {
      throw new UndeliverableException(
          "file-differs",
          "The file does not have the digest that the message gives. Finish writing it before you send the message.");
    }
    return arrival;
  }

  void requireRoot() {
    if (!Files.isDirectory(root)) {
      throw new UnavailableException(
          "There is no folder " + root + ". Mount it, or correct kafka.bodies.");
    }
  }

  private static UndeliverableException missing() {
    return new UndeliverableException(
        "file-missing",
        "The task's folder under kafka.bodies has no readable file at that path. Put it there, and send the message again.");
  }
}
