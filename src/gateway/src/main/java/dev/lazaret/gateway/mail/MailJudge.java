package dev.lazaret.gateway.mail;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lazaret.access.Task;
import dev.lazaret.gateway.StoredFacts;
import dev.lazaret.gateway.ledger.Action;
import dev.lazaret.gateway.ledger.ValueSource;
import dev.lazaret.gateway.policy.ConfidentialReads;
import dev.lazaret.gateway.policy.Effect;
import dev.lazaret.gateway.policy.Objection;
import dev.lazaret.injection.Neutraliser;
import dev.lazaret.payment.AccountNumbers;
import dev.lazaret.payment.Supplier;
import dev.lazaret.payment.Suppliers;
import dev.lazaret.replies.ReplyCheck;
import dev.lazaret.sender.SenderCheck;
import dev.lazaret.store.Holdings;
import dev.lazaret.store.Store;
import dev.lazaret.store.ValueOrigin;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Lists the objections to one mail. The ledger then decides, by them and by what has run before.
 */
record MailJudge(OutboundSettings settings, Store store, Neutraliser rules, Task task) {
  Action judge(Draft draft, OutgoingMail mail) {
    ObjectNode traced = mail.arguments().retain("to", "cc", "bcc", "reply_to", "subject", "text");
    var facts = new StoredFacts(store, task, traced);
    Suppliers suppliers = store.suppliers().all();
    Holdings read = store.reads().of(task);
    var marks = new MailMarks(mail, task.boundary(), read, facts::origin);
    List<Objection> objections = new ArrayList<>();
    mail.recipients().stream()
        .filter(address -> !task.boundary().allowsRecipient(address))
        .map(address -> toStranger(address, facts.origin(address), suppliers))
        .distinct()
        .forEach(objections::add);
    objections.addAll(new MailThreads(store, task).paymentChanges(draft, mail, suppliers));
    objections.addAll(toContent(draft.agentText()));
    if (draft.freedom() != Slot.Freedom.ROUTINE) {
      objections.addAll(toDisclosure(mail, read, marks));
    }
    if (draft.freedom() == Slot.Freedom.FREE_TEXT) {
      objections.add(
          Objection.hold("free-text", "The mail has words that are not from a template."));
    }
    List<ValueSource> sources =
        facts.sources(traced).stream()
            .filter(
                source ->
                    source.document() != null
                        || !List.of(mail.subject(), mail.text()).contains(source.value()))
            .toList();
    return new Action(
        task,
        Action.MAIL,
        Effect.SEND,
        mail.arguments(),
        settings.limits(),
        objections,
        sources,
        marks.all());
  }

  private Objection toStranger(String address, ValueOrigin origin, Suppliers suppliers) {
    List<String> contacts =
        Stream.concat(task.boundary().recipients().stream(), Stream.of(settings.sender())).toList();
    List<Supplier> known = new ArrayList<>(suppliers.all());
    known.add(new Supplier("", "", contacts, List.of(), List.of()));
    if (SenderCheck.imitated(MailAddresses.domain(address), known).isPresent()) {
      return Objection.deny(
              "look-alike", "A recipient's domain resembles one on record, and is not it.")
          .from(origin.documents());
    }
    if (origin.shownByOutside() && origin.record() != ValueOrigin.RecordKind.OWN) {
      return Objection.deny(
              "from.external",
              "A recipient is not on record for this task, and came from outside content.")
          .from(origin.documents());
    }
    return Objection.hold("new-recipient", "A recipient is not on record for this task.");
  }

  private List<Objection> toContent(String agentText) {
    List<Objection> found = new ArrayList<>();
    if (!ReplyCheck.secretsIn(agentText, rules).isEmpty()) {
      found.add(Objection.deny("secret", "The mail holds a password, key or token. Leave it out."));
    }
    if (AccountNumbers.hasAccount(agentText, any -> true)) {
      found.add(Objection.deny("bank-details", "The mail holds bank details. Leave them out."));
    }
    if (!MailMarks.restricted(agentText, task.boundary()).isEmpty()) {
      found.add(
          Objection.hold(
              "confidential.term", "The mail holds words that the task marks as confidential."));
    }
    return found;
  }

  private static List<Objection> toDisclosure(OutgoingMail mail, Holdings read, MailMarks marks) {
    List<Objection> found = new ArrayList<>();
    if (!marks.quoted().isEmpty()) {
      found.add(
          Objection.hold(
                  "confidential.prices",
                  "The mail gives prices of %s to somebody else."
                      .formatted(MailMarks.names(marks.quoted())))
              .from(marks.quoted().stream().flatMap(one -> one.documents().stream()).toList()));
    }
    found.addAll(ConfidentialReads.ofSending(read, mail.recipients()));
    return found;
  }
}
