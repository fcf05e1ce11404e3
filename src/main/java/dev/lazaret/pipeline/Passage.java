package dev.lazaret.pipeline;

import dev.lazaret.document.Arrival;
import dev.lazaret.document.Channel;
import dev.lazaret.document.Checks;
import dev.lazaret.document.Cut;
import dev.lazaret.document.Document;
import dev.lazaret.document.Field;
import dev.lazaret.document.Finding;
import dev.lazaret.document.Mail;
import dev.lazaret.document.Outcome;
import dev.lazaret.document.PaymentChange;
import dev.lazaret.document.Reason;
import dev.lazaret.document.Seen;
import dev.lazaret.document.Verdict;
import dev.lazaret.egress.FetchScope;
import dev.lazaret.injection.Neutralised;
import dev.lazaret.payment.Supplier;
import dev.lazaret.wire.Block;
import dev.lazaret.wire.Failure;
import dev.lazaret.wire.Format;
import dev.lazaret.wire.Member;
import dev.lazaret.wire.Removal;
import dev.lazaret.wire.Reply;
import dev.lazaret.wire.StructuredValue;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;

/** One file on its way through the route. One step at a time works on it. */
final class Passage {
  /** Why the content is not delivered. */
  record Withheld(Verdict verdict, Reason reason) {}

  final Handling handling;
  final TreeBudget budget;
  final @Nullable Passage parent;
  final int depth;

  Arrival arrival;
  Seen seen;
  @Nullable FetchScope scope;

  /** Charges a fetched page's bytes to its task, or says that the budget does not cover them. */
  LongPredicate pays = bytes -> true;

  @Nullable Failure unpackFailure;
  @Nullable Withheld withheld;

  /** Withheld for a fault of ours, so that the same request may be made again. */
  boolean ourFault;

  /** A reviewer released these very bytes from quarantine. */
  boolean released;

  /** A reviewer confirmed a quarantine of these very bytes. */
  boolean confirmed;

  /** This file, or a part of this mail, asks to change bank details. */
  boolean paymentRequested;

  Checks.Malware malware = Checks.Malware.INCOMPLETE;
  Checks.@Nullable Scanner scanner;
  @Nullable String sandboxStart;
  long sandboxMillis;
  @Nullable Format format;
  Reply.@Nullable Reading reading;

  /** Scanned text without its invisible characters, which the worker gets in its place. */
  @Nullable String visibleText;

  /** The operator's credentials for the host that this came from. */
  List<String> secrets = List.of();

  List<Block> blocks = List.of();
  List<StructuredValue> values = List.of();
  @Nullable String title;
  @Nullable Mail mail;
  @Nullable Supplier supplier;
  Map<String, Field> fields = Map.of();
  Map<String, String> handles = Map.of();
  double risk;

  final List<Removal> removals = new ArrayList<>();
  final List<Cut> cuts = new ArrayList<>();
  final List<Finding> findings = new ArrayList<>();
  final List<PaymentChange> paymentChanges = new ArrayList<>();
  final List<Passage> inspected = new ArrayList<>();
  final List<Outcome> attachments = new ArrayList<>();

  @Nullable Outcome outcome;
  @Nullable Document recorded;

  Passage(Arrival arrival, Handling handling, TreeBudget budget, @Nullable Passage parent) {
    this.arrival = arrival;
    this.handling = handling;
    this.budget = budget;
    this.parent = parent;
    depth = parent == null ? 0 : parent.depth + 1;
    seen = parent == null ? Seen.through(arrival.channel()) : parent.seen;
    if (parent != null) {
      supplier = parent.supplier;
      secrets = parent.secrets;
    }
  }

  static Passage of(Exchange exchange) {
    return (Passage) Objects.requireNonNull(exchange.getMessage().getBody());
  }

  void reject(Reason reason) {
    withheld = new Withheld(Verdict.REJECTED, reason);
  }

  void quarantine(Reason reason) {
    withheld = new Withheld(Verdict.QUARANTINED, reason);
  }

  /** The worker's reply, for the steps after the sandbox. */
  Reply.Reading reading() {
    return Objects.requireNonNull(reading, "the route has no sandbox step before this one");
  }

  Outcome outcome() {
    return Objects.requireNonNull(outcome, "the route has no concluding step before this one");
  }

  /** Notes what the neutraliser did, and returns what it left. */
  <T> T take(Neutralised<T> result) {
    result.cuts().forEach(this::note);
    risk = Math.max(risk, result.risk());
    return result.value();
  }

  void note(Cut cut) {
    cuts.add(cut);
    findings.add(cut.finding());
  }

  void markOurFault() {
    ourFault = true;
    if (parent != null) {
      parent.markOurFault();
    }
  }

  /** Each unpacked file, as a passage of its own. */
  Iterator<Passage> members() {
    List<Member> members = withheld == null ? reading().members() : List.of();
    return IntStream.range(0, members.size())
        .mapToObj(index -> member(index, members.get(index)))
        .iterator();
  }

  /** Its id follows from its place, so that reprocessing adds a revision to the same document. */
  private Passage member(int index, Member member) {
    String id =
        UUID.nameUUIDFromBytes((arrival.id() + "/" + index).getBytes(StandardCharsets.UTF_8))
            .toString();
    var inner =
        new Arrival(
            id,
            Channel.ATTACHMENT,
            member.name(),
            member.declaredType(),
            member.content(),
            arrival.context(),
            arrival.receivedAt(),
            null,
            null,
            null,
            null);
    var passage = new Passage(inner, handling, budget, this);
    passage.unpackFailure = member.failure();
    inspected.add(passage);
    return passage;
  }
}
