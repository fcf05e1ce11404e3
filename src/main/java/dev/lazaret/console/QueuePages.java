package dev.lazaret.console;

import static j2html.TagCreator.blockquote;
import static j2html.TagCreator.button;
import static j2html.TagCreator.code;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.mark;
import static j2html.TagCreator.nav;
import static j2html.TagCreator.p;
import static j2html.TagCreator.section;
import static j2html.TagCreator.span;
import static j2html.TagCreator.strong;
import static j2html.TagCreator.td;
import static j2html.TagCreator.text;
import static j2html.TagCreator.tr;

import dev.lazaret.access.Denied;
import dev.lazaret.access.Role;
import dev.lazaret.console.evidence.Particulars;
import dev.lazaret.console.ui.Shown;
import dev.lazaret.console.ui.Ui;
import dev.lazaret.document.Cut;
import dev.lazaret.document.Document;
import dev.lazaret.document.Evidence;
import dev.lazaret.document.Finding;
import dev.lazaret.http.Problem;
import dev.lazaret.http.Response;
import dev.lazaret.http.Route;
import dev.lazaret.payment.Supplier;
import dev.lazaret.pipeline.Reprocessing;
import dev.lazaret.pipeline.Station;
import dev.lazaret.settings.Misuse;
import dev.lazaret.settings.Unavailable;
import dev.lazaret.store.DocumentFilter;
import dev.lazaret.store.EvidenceStore;
import dev.lazaret.store.Page;
import dev.lazaret.store.ReviewItem;
import dev.lazaret.store.ReviewItem.State;
import dev.lazaret.store.ReviewQueue;
import dev.lazaret.store.Revision;
import j2html.tags.DomContent;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Quarantines and payment changes. Finance sees the latter alone, and never a document. */
record QueuePages(Station station) {
  private static final int PAGE = 50;
  private static final int PASSAGES_SHOWN = 10;

  List<Route> routes(Gate gate) {
    return List.of(
        gate.get(Area.QUEUE, "/queue", this::list),
        gate.get(Area.QUEUE, "/queue/{item}", visit -> show(visit, null)),
        gate.post(Area.QUEUE, "/queue/{item}", this::decide));
  }

  private ReviewQueue queue() {
    return station.store().review();
  }

  private Response list(Visit visit) {
    Params query = visit.query();
    State state = Objects.requireNonNullElse(query.coded("state", State.class), State.OPEN);
    Page<ReviewItem> page = queue().list(state, null, query.optional("after"), PAGE, visit.actor());
    boolean reviewer = visit.actor().has(Role.REVIEWER);
    String holds =
        reviewer
            ? "Quarantined documents and payment changes"
            : "Requests to change a supplier's bank details";
    return visit.page(
        "Queue",
        Ui.heading(
            "Queue",
            holds + ", newest first.",
            nav(each(
                    Stream.of(State.values())
                        .map(
                            one ->
                                Ui.tab(
                                    Ui.words(one),
                                    Area.QUEUE.address().with("state", one).written(),
                                    one == state))))
                .withClass("tabs")
                .attr("aria-label", "State")),
        section(
                page.items().isEmpty()
                    ? state == State.OPEN
                        ? Ui.empty("Nothing is waiting", holds + " appear here as they come in.")
                        : Ui.empty(
                            "No such decisions yet",
                            Area.QUEUE.address().link("Go to the open items"))
                    : Ui.rows(
                        List.of(
                            "Item",
                            "Source",
                            "Cause",
                            "Supplier",
                            state == State.OPEN ? "State" : "Decided by",
                            "Queued (UTC)"),
                        page.items().stream().map(item -> row(visit, item))),
                Pager.of(Area.QUEUE.address().with("state", state), query, page))
            .withClass("card"));
  }

  private DomContent row(Visit visit, ReviewItem item) {
    return tr(
        td(
            Address.of("queue", item.id()).link(nameOf(item)).withClass("row"),
            documentName(visit, item)
                .map(name -> div(Shown.brief(name, 90)).withClass("muted"))
                .orElse(null)),
        td(Shown.brief(item.source(), 60)),
        td(item.malware() ? Ui.badge(Ui.Tone.BAD, "malware") : span(item.rule()).withClass("chip")),
        td(item.supplier() == null ? Ui.muted("–") : Shown.inline(item.supplier())),
        td(item.decidedBy() == null ? state(item) : Shown.inline(item.decidedBy())),
        td(Ui.when(item.createdAt())));
  }

  private Optional<String> documentName(Visit visit, ReviewItem item) {
    return !visit.actor().has(Role.REVIEWER)
        ? Optional.empty()
        : station
            .store()
            .catalogue()
            .search(new DocumentFilter().id(item.document()), null, 1, visit.actor())
            .items()
            .stream()
            .findFirst()
            .map(listed -> Particulars.name(listed.summary().title(), listed.summary().name()));
  }

  private static String nameOf(ReviewItem item) {
    return Ui.words(item.kind()) + " " + item.id();
  }

  private static DomContent state(ReviewItem item) {
    Ui.Tone tone =
        switch (item.state()) {
          case OPEN -> Ui.Tone.WARN;
          case CONFIRMED -> Ui.Tone.BAD;
          case FALSE_ALARM -> Ui.Tone.INFO;
          case RELEASED -> Ui.Tone.GOOD;
        };
    return Ui.badge(tone, item.state().code().replace('-', ' '));
  }

  /** An item on its document's page. */
  static DomContent banner(ReviewItem item) {
    boolean open = item.state() == State.OPEN;
    return div(
            strong(nameOf(item)),
            state(item),
            open ? Ui.muted("waits for a decision") : decision(item),
            Address.of("queue", item.id())
                .link(open ? "Decide" : "Show")
                .withClass(open ? "button primary" : "button"))
        .withClass("card banner");
  }

  private static DomContent decision(ReviewItem item) {
    return span(
        text("by "),
        Shown.inline(item.decidedBy()),
        text(" on "),
        Ui.when(Objects.requireNonNull(item.decidedAt())),
        item.reason() == null ? null : each(text(": "), Shown.inline(item.reason())));
  }

  private ReviewItem itemOf(Visit visit) {
    try {
      return queue().get(visit.number("item"), visit.actor());
    } catch (Misuse unknown) {
      throw new Problem(
          404, "no-such-item", "Your queue has no such item. It may have been purged.");
    }
  }

  private Response show(Visit visit, @Nullable String fault) {
    ReviewItem item = itemOf(visit);
    return visit.page(
        fault == null ? 200 : 400,
        nameOf(item),
        Ui.heading(
            text(nameOf(item)),
            each(
                state(item),
                span(Shown.brief(item.source(), 100)),
                span(Ui.when(item.createdAt()), text(" UTC"))),
            visit.actor().has(Role.REVIEWER)
                ? Address.of("documents", item.document()).asButton("Open the document")
                : each()),
        fault == null ? each() : Ui.notice(Ui.Tone.BAD, fault),
        div(
                item.kind() == ReviewItem.Kind.PAYMENT_CHANGE
                    ? payment(visit, item)
                    : quarantine(visit, item),
                decisionForm(visit, item))
            .withClass("split"));
  }

  private DomContent payment(Visit visit, ReviewItem item) {
    Optional<Supplier> supplier =
        station.store().suppliers().all().all().stream()
            .filter(one -> one.id().equals(item.supplier()))
            .findFirst();
    return Ui.card(
        "The request",
        Ui.padded(
            queue()
                .paymentChange(item.id(), visit.actor())
                .map(
                    change ->
                        each(
                            blockquote(Shown.inline(change.passage())),
                            Ui.facts(
                                Ui.fact(
                                    "New details",
                                    change.details().isEmpty()
                                        ? Ui.muted("none in this document")
                                        : each(
                                            change.details(),
                                            detail ->
                                                div(
                                                    mark(Shown.inline(detail))
                                                        .withClass("warn verbatim")))),
                                supplier
                                    .map(QueuePages::onRecord)
                                    .orElse(
                                        Ui.fact("Supplier", Ui.muted("matches nobody on record"))),
                                Ui.fact("Sent by", item.source()),
                                Ui.fact("Rule", code(item.rule())))))
                .orElse(
                    Ui.empty(
                        "The details have expired",
                        "Ask the supplier directly whether their account has changed.")),
            Ui.notice(
                Ui.Tone.INFO,
                "Call the supplier on a number from your own records. Anything in the message, its sender included, can be forged.")));
  }

  private static DomContent onRecord(Supplier supplier) {
    return each(
        Ui.fact(
            "On record",
            supplier.ibans().isEmpty()
                ? Ui.muted("no account")
                : each(supplier.ibans(), iban -> div(code(iban)))),
        Ui.fact("Supplier", supplier.name() + " (" + supplier.id() + ")"),
        Ui.fact("Its domains", String.join(", ", supplier.ownDomains())));
  }

  private DomContent quarantine(Visit visit, ReviewItem item) {
    EvidenceStore.Dossier dossier =
        station.store().evidence().open(item.document(), null, visit.actor());
    Document document = dossier.document();
    List<Cut> cuts = dossier.evidence() == null ? List.of() : dossier.evidence().cuts();
    return Ui.card(
        "Why it was withheld",
        Ui.padded(
            Ui.facts(
                Ui.fact("Document", Particulars.name(document)),
                Ui.fact("Verdict now", Ui.verdict(document.verdict())),
                Ui.fact(
                    "Cause", document.reason() == null ? item.rule() : document.reason().message()),
                Ui.fact(
                    "Found",
                    document.findings().stream()
                        .map(Finding::rule)
                        .distinct()
                        .collect(Collectors.joining(", ")))),
            each(
                cuts.stream()
                    .limit(PASSAGES_SHOWN)
                    .map(
                        cut ->
                            blockquote(
                                Shown.brief(cut.text(), 600),
                                div(code(cut.finding().rule())).withClass("muted")))),
            cuts.size() > PASSAGES_SHOWN
                ? p("The document's page has all " + cuts.size() + " passages.").withClass("muted")
                : each()));
  }

  private static DomContent decisionForm(Visit visit, ReviewItem item) {
    boolean open = item.state() == State.OPEN;
    boolean payment = item.kind() == ReviewItem.Kind.PAYMENT_CHANGE;
    boolean releasable =
        visit.actor().has(Role.REVIEWER)
            && !item.malware()
            && (open || item.state() == State.FALSE_ALARM);
    return Ui.card(
        "Decision",
        Ui.padded(
            open ? each() : p(state(item), text(" "), decision(item)),
            !open && !releasable
                ? Area.QUEUE.address().asButton("Back to the queue")
                : visit
                    .post(
                        Address.of("queue", item.id()),
                        Ui.hidden("sha256", item.sha256()),
                        Ui.field(
                            releasable ? "Reason (a release needs one)" : "Reason",
                            Ui.area("reason", visit.sent().text("reason"))
                                .withRows("3")
                                .withMaxlength("1000")),
                        open
                            ? choice(
                                State.CONFIRMED,
                                payment ? "Confirm fraud" : "Confirm",
                                payment
                                    ? "The request is not genuine. The details stay masked."
                                    : "The finding is right. The content stays withheld.")
                            : each(),
                        open
                            ? choice(
                                State.FALSE_ALARM,
                                "False alarm",
                                "The finding is wrong. Agents get nothing more until a reviewer releases it.")
                            : each(),
                        releasable
                            ? choice(
                                State.RELEASED,
                                "Release",
                                payment
                                    ? "Agents get the new details, still marked unverified."
                                    : "Agents get the sanitized content.")
                            : each(),
                        item.malware()
                            ? p("Malware is never released. Ask the sender for a clean copy.")
                            : each(),
                        p(
                                text(
                                    "The decision is logged, and holds only for the content with the digest "),
                                Ui.digest(item.sha256()),
                                text("."))
                            .withClass("muted"))
                    .withClass("stack")));
  }

  private static DomContent choice(State decision, String words, String effect) {
    return div(
            button(words)
                .withName("decision")
                .withValue(decision.code())
                .withData("busy", "Recording…"),
            span(effect))
        .withClass("choice");
  }

  private Response decide(Visit visit) {
    ReviewItem item = itemOf(visit);
    State decision =
        Objects.requireNonNullElse(visit.sent().coded("decision", State.class), State.OPEN);
    try {
      queue()
          .resolve(
              item.id(),
              decision,
              visit.sent().text("sha256"),
              visit.sent().optional("reason"),
              visit.actor());
    } catch (Denied denied) {
      throw denied;
    } catch (Misuse refused) {
      return show(visit, String.valueOf(refused.getMessage()));
    }
    if (decision == State.RELEASED) {
      return release(visit, item);
    }
    if (decision == State.FALSE_ALARM && item.kind() == ReviewItem.Kind.QUARANTINE) {
      Evidence evidence =
          station.store().evidence().open(item.document(), null, visit.actor()).evidence();
      List<Cut> cuts =
          evidence == null
              ? List.of()
              : evidence.cuts().stream()
                  .filter(DocumentActions::isInjection)
                  .limit(PASSAGES_SHOWN)
                  .toList();
      if (evidence != null && !cuts.isEmpty()) {
        DocumentActions.keepAsExamples(visit, item.document(), cuts, evidence.seen(), false);
        return Address.of("queue", item.id()).after(Done.FALSE_ALARM);
      }
    }
    return Area.QUEUE.address().after(Done.DECIDED);
  }

  private Response release(Visit visit, ReviewItem item) {
    try {
      new Reprocessing(station).run(item.document(), Revision.Cause.RELEASE, visit.actor());
    } catch (Misuse | Unavailable failed) {
      return show(
          visit,
          "The release is recorded, but the original could not be read again, so agents still get the old revision. "
              + failed.getMessage()
              + " Then choose Reprocess on the document's page.");
    }
    Document now = station.store().evidence().open(item.document(), null, visit.actor()).document();
    return Address.of("documents", item.document())
        .after(now.verdict().withheld() ? Done.DECIDED : Done.RELEASED);
  }
}
