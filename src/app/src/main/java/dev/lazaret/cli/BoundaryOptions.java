package dev.lazaret.cli;

import dev.lazaret.access.Boundary;
import dev.lazaret.access.MailScope;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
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

  Boundary boundary() {
    boolean noMail =
        Stream.of(mailboxes, labels, threads, senders).allMatch(List::isEmpty)
            && since == null
            && until == null;
    MailScope mail =
        noMail ? null : new MailScope(mailboxes, labels, threads, senders, since, until);
    return new Boundary(
        hosts, urls, terms, strict, mail, fieldsOnly, profile, requests, bytes, noCollapsed);
  }
}
