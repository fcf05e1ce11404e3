package dev.lazaret.console;

import static j2html.TagCreator.button;
import static j2html.TagCreator.div;
import static j2html.TagCreator.input;
import static j2html.TagCreator.label;
import static j2html.TagCreator.noscript;
import static j2html.TagCreator.section;
import static j2html.TagCreator.strong;

import dev.lazaret.audit.AuditEvent;
import dev.lazaret.console.evidence.StandaloneView;
import dev.lazaret.console.ui.Ui;
import dev.lazaret.document.Arrival;
import dev.lazaret.document.Channel;
import dev.lazaret.document.IngestOptions;
import dev.lazaret.document.Outcome;
import dev.lazaret.http.Problem;
import dev.lazaret.http.Response;
import dev.lazaret.http.Route;
import dev.lazaret.pipeline.Pipeline;
import dev.lazaret.policy.LiveRules;
import dev.lazaret.settings.Limits;
import dev.lazaret.store.Store;
import dev.lazaret.wire.OutsideBytes;
import j2html.tags.DomContent;
import java.io.IOException;
import java.util.List;

/** Tries the rules in force on an operator's own text or file. Neither is stored. */
record Playground(
    Pipeline pipeline, Store store, LiveRules liveRules, Limits limits, StandaloneView view) {
  List<Route> routes(SessionGuard guard) {
    return List.of(
        guard.get(
            ConsoleSection.PLAYGROUND,
            "/playground",
            request ->
                page(
                    request,
                    section(
                            Ui.empty(
                                "Nothing tried yet",
                                "Paste a text or drop a file above. To try rules that are not published, use a pack's editor."))
                        .withClass("card"))),
        guard.post(
            ConsoleSection.PLAYGROUND,
            "/playground",
            request ->
                page(
                    request,
                    RuleMatches.of(
                        request.sent().text("text"),
                        liveRules.get(),
                        pipeline,
                        request.actor().context()))),
        guard.upload(ConsoleSection.PLAYGROUND, "/playground/file", this::file));
  }

  /** The script sends the bare bytes: a multipart form would have the host parse MIME. */
  private Response file(ConsoleRequest request) throws IOException {
    OutsideBytes content;
    try {
      content = OutsideBytes.read(request.http().body(limits.bytes()), limits.bytes());
    } catch (OutsideBytes.TooLarge e) {
      throw new Problem(
          413,
          "too-large",
          "The file is larger than "
              + Ui.count(limits.bytes(), "byte")
              + ". Try a smaller one, or raise limits.bytes.");
    }
    Arrival arrival =
        Arrival.of(
            Channel.UPLOAD, request.query().text("name"), content, request.actor().context());
    Outcome outcome = pipeline.examine(arrival, pipeline.handling(IngestOptions.DEFAULT), null);
    store
        .audit()
        .append(
            AuditEvent.of(
                    "playground.tried",
                    request.actor().context(),
                    outcome.document().verdict().code())
                .about(arrival.id(), content.sha256()));
    return page(request, view.of(outcome));
  }

  private static Response page(ConsoleRequest request, DomContent result) {
    return request.page(
        "Playground",
        Ui.heading(
            "Playground",
            "See which rules fire. What you try here is not stored, and no agent gets it."),
        div(
                Ui.card(
                    "Paste a text",
                    request
                        .post(
                            ConsoleSection.PLAYGROUND.address(),
                            Ui.textArea("text", request.sent().text("text"))
                                .withRows("5")
                                .isRequired()
                                .attr("aria-label", "Text"),
                            div(button("Scan").withClass("primary").withData("busy", "Scanning…")))
                        .withClass("stack padded")),
                Ui.card(
                    "Or read a file",
                    Ui.padded(
                        label(
                                strong("Drop a file here"),
                                Ui.muted(
                                    "A mail, PDF, Office file, page or archive. It is read in a sandbox."),
                                input()
                                    .withType("file")
                                    .withData(
                                        "upload", ConsoleUrl.of("playground", "file").written()),
                                noscript(
                                    "Sending a file needs JavaScript. Without it, use: lazaret ingest --report out.html FILE"))
                            .withClass("drop"))))
            .withClass("split"),
        div(result).withId("result").attr("aria-live", "polite"));
  }
}
