package dev.lazaret.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lazaret.document.Arrival;
import dev.lazaret.document.Context;
import dev.lazaret.document.IngestOptions;
import dev.lazaret.error.UsageException;
import dev.lazaret.intake.LocalSource;
import dev.lazaret.intake.LocalSources;
import dev.lazaret.json.Json;
import dev.lazaret.kafka.KafkaClients;
import dev.lazaret.kafka.Topics;
import dev.lazaret.kafka.WorkProducer;
import dev.lazaret.settings.Limits;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "kafka",
    description = "Sets up the topics, puts work on them and reads the answers.",
    subcommands = {
      KafkaCommand.Setup.class,
      KafkaCommand.Send.class,
      KafkaCommand.Read.class,
      KafkaCommand.Retry.class
    })
final class KafkaCommand {
  /**
   * The base of the subcommands, which need the settings' section {@code kafka} and no database.
   */
  abstract static class Action extends BaseCommand {
    @Mixin HomeOption home;

    final KafkaClients cluster() {
      return new KafkaClients(home.settings());
    }
  }

  abstract static class Sending extends Action {
    @Mixin private TokenOption token;

    final WorkProducer sender() throws IOException {
      return new WorkProducer(cluster(), token.read());
    }
  }

  @Command(name = "setup", description = "Creates the topics that are missing.")
  static final class Setup extends Action {
    @Option(
        names = "--partitions",
        paramLabel = "N",
        description = "The most messages that all nodes work on at once. Default: 24.")
    private int partitions = 24;

    @Option(names = "--replicas", paramLabel = "N", description = "Default: the brokers' own.")
    private @Nullable Short replicas;

    @Override
    public Integer call() {
      if (partitions < 1 || (replicas != null && replicas < 1)) {
        throw new UsageException("--partitions and --replicas must be at least 1.");
      }
      KafkaClients cluster = cluster();
      List<String> created = new Topics(cluster).create(partitions, replicas);
      cluster
          .settings()
          .topics()
          .forEach(
              topic ->
                  say(
                      topic
                          + (created.contains(topic)
                              ? " is created."
                              : " exists, and is left as it is.")));
      return ExitStatus.DELIVERED;
    }
  }

  @Command(
      name = "send",
      description = "Puts files and URLs on the work topic, and prints each id.")
  static final class Send extends Sending {
    @Mixin private ReadingOptions reading;

    @Option(
        names = "--id",
        paramLabel = "ID",
        description =
            "The message's id; with several sources, ID.1, ID.2 and so on. Default: random.")
    private String id = UUID.randomUUID().toString();

    @Parameters(
        arity = "1..*",
        paramLabel = "SOURCE",
        description = "A file, a folder, an http(s) URL, or - for standard input.")
    private List<String> arguments;

    @Override
    public Integer call() throws IOException {
      IngestOptions options = reading.options();
      Limits limits = Limits.from(home.settings());
      List<LocalSource> sources = LocalSources.of(arguments, this::warn);
      int status = ExitStatus.DELIVERED;
      try (WorkProducer sender = sender()) {
        for (int i = 0; i < sources.size(); i++) {
          LocalSource source = sources.get(i);
          String own = sources.size() == 1 ? id : id + "." + (i + 1);
          if (source instanceof LocalSource.Bytes bytes) {
            Arrival arrival = bytes.arrive(Context.local("cli"), limits);
            if (arrival.refusal() != null) {
              warn(source.name() + " was not sent. " + arrival.refusal().message());
              status = ExitStatus.WITHHELD;
              continue;
            }
            sender.file(own, source.name(), arrival.content(), options);
          } else {
            sender.url(own, source.name(), options);
          }
          say(
              StoreAction.json(
                  Json.MAPPER.createObjectNode().put("id", own).put("name", source.name())));
        }
      }
      return status;
    }
  }

  @Command(name = "read", description = "Prints the results that the topic holds, as JSON lines.")
  static final class Read extends Action {
    @Option(names = "--dead-letters", description = "Print the dead letters instead.")
    private boolean deadLetters;

    @Override
    public Integer call() {
      KafkaClients cluster = cluster();
      var topics = new Topics(cluster);
      topics.require();
      topics.read(
          deadLetters ? cluster.settings().deadLetterTopic() : cluster.settings().resultsTopic(),
          value ->
              say(
                  StoreAction.json(
                      Json.read(new String(value, StandardCharsets.UTF_8), JsonNode.class))));
      return ExitStatus.DELIVERED;
    }
  }

  @Command(
      name = "retry",
      description = "Sends a task's dead letters again, under the given token.")
  static final class Retry extends Sending {
    @Option(
        names = "--task",
        paramLabel = "TASK",
        description = "Whose dead letters. Default: the token's task.")
    private @Nullable String task;

    @Option(names = "--reason", paramLabel = "CODE", description = "Only those with this reason.")
    private @Nullable String reason;

    @Override
    public Integer call() throws IOException {
      try (WorkProducer sender = sender()) {
        WorkProducer.Retried retried = sender.retry(task, reason);
        say("Messages sent again: " + retried.sent() + ".");
        if (retried.left() > 0) {
          warn(
              "Dead letters that were too large to hold their message: "
                  + retried.left()
                  + ". Send their sources again.");
          return ExitStatus.WITHHELD;
        }
        return ExitStatus.DELIVERED;
      }
    }
  }
}
