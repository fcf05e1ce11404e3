package dev.lazaret.cli;

import dev.lazaret.access.Boundary;
import dev.lazaret.access.MailScope;
import dev.lazaret.error.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code task create} that say what the task may do. */
final class BoundaryOptions {
  @Option(
      names = "--allow-host",
      paramLabel = "HOST",
      description = "A host that it may fetch from: exact, *.suffix, or * for all.")
  private List<String> hosts = new ArrayList<>();

  @Option(
      names = "--allow-url",
      paramLabel = "URL",
      description = "A URL that is exempt from the checks on what URLs carry.")
  private List<String> urls = new ArrayList<>();

  @Option(
      names = "--confidential",
      paramLabel = "TERM",
      description = "A term that must not leave in a URL.")
  private List<String> terms = new ArrayList<>();

  @Option(
      names = "--strict",
      description = "Allow only registered URLs and links in its documents.")
  private boolean strict;

  @Option(names = "--mailbox", paramLabel = "NAME", description = "A mailbox that it may read.")
  private List<String> mailboxes = new ArrayList<>();

  @Option(
      names = "--label",
      paramLabel = "NAME",
      description = "Only mail in this folder or label.")
  private List<String> labels = new ArrayList<>();

  @Option(names = "--thread", paramLabel = "ID", description = "Only mail in this thread.")
  private List<String> threads = new ArrayList<>();

  @Option(
      names = "--sender",
      paramLabel = "ADDRESS",
      description = "Only mail from this address or @domain.")
  private List<String> senders = new ArrayList<>();

  @Option(names = "--since", paramLabel = "DATE", description = "Only mail from this time on.")
  private @Nullable Instant since;

  @Option(names = "--until", paramLabel = "DATE", description = "Only mail before this time.")
  private @Nullable Instant until;

  @Option(names = "--fields-only", description = "Give it typed values and no free text.")
  private boolean fieldsOnly;

  @Option(names = "--no-collapsed", description = "Do not let it ask for collapsed sections.")
  private boolean noCollapsed;

  @Option(names = "--profile", paramLabel = "NAME", description = "The fields to extract.")
  private @Nullable String profile;

  @Option(names = "--max-requests", paramLabel = "N", description = "Its budget of requests.")
  private @Nullable Long requests;

  @Option(names = "--max-bytes", paramLabel = "N", description = "Its budget of bytes taken in.")
  private @Nullable Long bytes;

  @Option(
      names = "--tool",
      paramLabel = "SERVER.TOOL",
      description =
          "A tool that it may call through the gateway, or SERVER.* for all of a server's.")
  private List<String> tools = new ArrayList<>();

  @Option(
      names = "--bind",
      paramLabel = "NAME=VALUE",
      description = "The value that tools' arguments with 'bind: NAME' are held to.")
  private List<String> bindings = new ArrayList<>();

  @Option(
      names = "--recipient",
      paramLabel = "ADDRESS",
      description = "A contact of record. Without one, it can send no mail.")
  private List<String> recipients = new ArrayList<>();

  @Option(
      names = "--protect",
      paramLabel = "FILE",
      description = "A text that its replies must not repeat, such as its system prompt.")
  private List<Path> protectedFiles = new ArrayList<>();

  Boundary boundary() {
    boolean noMail =
        Stream.of(mailboxes, labels, threads, senders).allMatch(List::isEmpty)
            && since == null
            && until == null;
    MailScope mail =
        noMail ? null : new MailScope(mailboxes, labels, threads, senders, since, until);
    return new Boundary(
        hosts,
        urls,
        terms,
        strict,
        mail,
        fieldsOnly,
        profile,
        requests,
        bytes,
        noCollapsed,
        tools,
        bound(bindings),
        recipients,
        protectedFiles.stream().map(BoundaryOptions::text).toList());
  }

  static Map<String, String> bound(List<String> bindings) {
    Map<String, String> values = new HashMap<>();
    for (String binding : bindings) {
      String[] parts = binding.split("=", 2);
      if (parts.length < 2 || values.put(parts[0], parts[1]) != null) {
        throw new UsageException("Write each --bind as NAME=VALUE, and give each name once.");
      }
    }
    return values;
  }

  private static String text(Path file) {
    String text;
    try {
      text = Files.readString(file);
    } catch (IOException e) {
      throw new UsageException(
          "Cannot read " + file + " for --protect. Check that it exists, and save it as UTF-8.", e);
    }
    if (text.replace('\uFEFF', ' ').isBlank() || text.indexOf('\0') >= 0) {
      throw new UsageException(file + " holds no text to protect. Save the text in it as UTF-8.");
    }
    return text;
  }
}
