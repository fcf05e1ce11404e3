package dev.lazaret.gateway.mail;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lazaret.access.Task;
import dev.lazaret.gateway.OfferedTool;
import dev.lazaret.gateway.ledger.Action;
import dev.lazaret.gateway.ledger.Decision;
import dev.lazaret.gateway.ledger.Ledger;
import dev.lazaret.gateway.ledger.ToolSwitches;
import dev.lazaret.gateway.policy.Effect;
import dev.lazaret.gateway.policy.Objection;
import dev.lazaret.injection.Neutraliser;
import dev.lazaret.json.Json;
import dev.lazaret.pipeline.Routes;
import dev.lazaret.settings.HostPort;
import dev.lazaret.settings.Settings;
import dev.lazaret.store.Store;
import dev.lazaret.text.BundledFiles;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.camel.CamelContext;
import org.apache.camel.CamelExecutionException;
import org.apache.camel.Processor;
import org.apache.camel.ProducerTemplate;
import org.jspecify.annotations.Nullable;

/** The entrance to {@code routes/mail.yaml}. Safe for many threads. */
public final class MailGateway implements AutoCloseable {
  /** The tool's name over MCP. */
  public static final String TOOL = "send_mail";

  private static final Objection NO_MAIL =
      Objection.deny(
          "no-such-tool",
          "This task cannot send mail. It needs a --recipient, and the settings need the section 'outbound'.");

  private final Store store;
  private final Ledger ledger;
  private final ProducerTemplate producer;
  private final @Nullable MailSteps steps;

  public MailGateway(
      CamelContext camel,
      Settings settings,
      List<HostPort> allowAddresses,
      Store store,
      Ledger ledger,
      Supplier<Neutraliser> rules) {
    this.store = store;
    this.ledger = ledger;
    producer = camel.createProducerTemplate();
    steps =
        OutboundSettings.from(settings)
            .map(
                set ->
                    new MailSteps(
                        set, store, ledger, rules, new SmtpSender(settings, set, allowAddresses)))
            .orElse(null);
    if (steps != null) {
      Routes.load(
          camel,
          "mail",
          Map.of(
              "compose-mail", step(MailSteps.Asked.class, steps::compose),
              "judge-mail", step(MailSteps.Composed.class, steps::judge),
              "admit-mail", step(MailSteps.Judged.class, steps::admit),
              "deliver-mail", step(MailSteps.Permitted.class, steps::deliver)));
    }
  }

  private static <S> Processor step(Class<S> takes, Function<S, Object> work) {
    return exchange -> {
      Object stage = exchange.getMessage().getBody();
      if (!(stage instanceof Decision)) {
        exchange.getMessage().setBody(work.apply(takes.cast(stage)));
      }
    };
  }

  /** Decides a mail, and sends it if it is allowed. */
  public Decision send(Task task, ObjectNode request) {
    if (steps == null || task.boundary().recipients().isEmpty()) {
      return ledger.deny(Action.refused(task, Action.MAIL, null, request, NO_MAIL));
    }
    try {
      return (Decision)
          Objects.requireNonNull(
              producer.requestBody("direct:send-mail", new MailSteps.Asked(task, request)));
    } catch (CamelExecutionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  /** The tool with its templates, if the task can send now. */
  public Optional<OfferedTool> offer(Task task) {
    if (steps == null
        || task.boundary().recipients().isEmpty()
        || new ToolSwitches(store).off().contains(Action.MAIL)) {
      return Optional.empty();
    }
    var description =
        new StringBuilder(
                "Sends a plain-text mail. Give template and values, or subject and text. A template to this task's recipients goes at once.")
            .append(
                " Anything else waits for a person: repeat the call unchanged once it is approved.\nRecipients: ")
            .append(String.join(", ", task.boundary().recipients()));
    steps
        .settings()
        .templates()
        .forEach(
            (name, template) -> {
              description
                  .append("\nTemplate ")
                  .append(name)
                  .append(": ")
                  .append(template.text().strip().replaceAll("\\s+", " "));
              template
                  .values()
                  .forEach(
                      (slot, type) ->
                          description
                              .append(" {")
                              .append(slot)
                              .append("} is ")
                              .append(type.wanted())
                              .append('.'));
            });
    ObjectNode schema =
        Json.read(BundledFiles.text(MailGateway.class, "request.schema.json"), ObjectNode.class);
    return Optional.of(new OfferedTool(TOOL, Effect.SEND, description.toString(), schema));
  }

  @Override
  public void close() {
    if (steps != null) {
      steps.smtp().close();
    }
  }
}
