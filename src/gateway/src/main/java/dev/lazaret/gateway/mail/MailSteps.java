package dev.lazaret.gateway.mail;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lazaret.access.Task;
import dev.lazaret.gateway.ledger.Action;
import dev.lazaret.gateway.ledger.Admission;
import dev.lazaret.gateway.ledger.CallOutcome;
import dev.lazaret.gateway.ledger.Decision;
import dev.lazaret.gateway.ledger.Ledger;
import dev.lazaret.gateway.ledger.Permit;
import dev.lazaret.gateway.policy.Effect;
import dev.lazaret.injection.Neutraliser;
import dev.lazaret.json.Json;
import dev.lazaret.store.Store;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/**
 * The steps of {@code routes/mail.yaml}. Each takes the mail at one stage, and gives the next or a
 * decision.
 */
record MailSteps(
    OutboundSettings settings,
    Store store,
    Ledger ledger,
    Supplier<Neutraliser> rules,
    SmtpSender smtp) {
  record Asked(Task task, ObjectNode request) {}

  record Composed(Task task, Draft draft, OutgoingMail mail) {}

  record Judged(Action action, OutgoingMail mail) {}

  record Permitted(Permit permit, OutgoingMail mail) {}

  Object compose(Asked asked) {
    Task task = asked.task();
    try {
      Draft draft =
          new DraftReader(settings, value -> store.provenance().trace(task, value).record() != null)
              .read(asked.request());
      return new Composed(task, draft, new MailThreads(store, task).thread(draft.mail()));
    } catch (InvalidMailException e) {
      return ledger.deny(
          Action.refused(task, Action.MAIL, Effect.SEND, asked.request(), e.objection()));
    }
  }

  Judged judge(Composed composed) {
    var judge = new MailJudge(settings, store, rules.get(), composed.task());
    return new Judged(judge.judge(composed.draft(), composed.mail()), composed.mail());
  }

  Object admit(Judged judged) {
    Admission admission = ledger.admit(judged.action());
    return admission instanceof Permit permit ? new Permitted(permit, judged.mail()) : admission;
  }

  Decision deliver(Permitted call) {
    String id = "<" + call.permit().id() + "@" + MailAddresses.domain(settings.sender()) + ">";
    SmtpSender.Attempt last;
    try {
      last =
          smtp.send(
              call.mail().envelope(), MessageWriter.write(call.mail(), id, store.database().now()));
    } catch (RuntimeException fault) {
      ledger.settle(call.permit(), CallOutcome.UNCERTAIN, "", null);
      throw fault;
    }
    if (last.outcome() != CallOutcome.DONE) {
      LoggerFactory.getLogger(MailSteps.class).warn("Mail {}: {}", id, last.message());
    }
    ObjectNode result =
        Json.MAPPER
            .createObjectNode()
            .put("message_id", id)
            .put("text", last.message())
            .put("error", last.outcome() != CallOutcome.DONE);
    return ledger.settle(
        call.permit(),
        last.outcome(),
        last.message(),
        last.outcome() == CallOutcome.NOT_SENT ? null : result);
  }
}
