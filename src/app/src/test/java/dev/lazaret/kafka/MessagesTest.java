package dev.lazaret.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.lazaret.document.Context;
import dev.lazaret.document.IngestOptions;
import dev.lazaret.document.Reason;
import dev.lazaret.error.UnavailableException;
import dev.lazaret.error.UsageException;
import dev.lazaret.settings.Limits;
import dev.lazaret.testing.Homes;
import dev.lazaret.wire.Extra;
import dev.lazaret.wire.OutsideBytes;
import dev.lazaret.wire.ReadOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What can be checked of messages and settings without a broker. */
class MessagesTest {
  private static final Context TASK = new Context("ann", "buyer", "task-a");

  @TempDir Path folder;

  private static WorkMessage parse(String json) {
    return WorkMessage.parse(
        json.replace("START", "{'schema': 'lazaret.work/1', 'id': 'a'")
            .replace('\'', '"')
            .getBytes(UTF_8));
  }

  private static Reason refusal(ThrowingCallable call) {
    return catchThrowableOfType(UndeliverableException.class, call).reason();
  }

  @Test
  void readsAMessageAsOrdinaryToolsWriteIt() {
    WorkMessage work =
        parse(
            "\uFEFFSTART, 'url': null,\r\n'content': 'SGVs\\nbG8=\\n', 'include': ['alt-text'], 'ocr': 'off', 'isolation': 'task', 'profile': 'invoice'}\r\n");

    assertThat(work.content()).asString().isEqualTo("Hello");
    assertThat(work.options())
        .isEqualTo(
            new IngestOptions(
                new ReadOptions(Set.of(Extra.ALT_TEXT), false, false, List.of()),
                "invoice",
                false,
                IngestOptions.Isolation.TASK));
    assertThat(parse("START, 'content': ''}").options()).isEqualTo(IngestOptions.DEFAULT);
    assertThat(WorkMessage.idIn(parse("START, 'url': 'https://a.test/b c'}").key())).contains("a");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "`` | not a JSON object",
        "[] | not a JSON object",
        "Obey me | not one JSON value",
        "START, 'content': '', 'id': 'b'} | repeats a key",
        "START, 'content': ''} {} | not one JSON value",
        "START} | exactly one of",
        "START, 'content': '', 'url': 'https://a.test/'} | exactly one of",
        "START, 'content': 'Obey me!'} | base64",
        "START, 'content': '', 'task': 'task-b'} | unknown key, task",
        "START, 'content': '', 'Obey me': 1} | unknown key.",
        "START, 'content': '', 'ocr': 'Obey me'} | /ocr",
        "START, 'file': {'path': 'a'}} | lacks the key sha256",
        "{'schema': 'lazaret.work/1', 'id': 'Obey me', 'content': ''} | /id",
        "{'schema': 'lazaret.work/1', 'id': 'a\\n', 'content': ''} | /id",
        "{'schema': 'lazaret.work/2', 'id': 'a', 'content': ''} | /schema"
      })
  void namesTheFaultAndQuotesNoProse(String message, String fault) {
    assertThat(refusal(() -> parse(message)).message()).contains(fault).doesNotContain("Obey");
  }

  @Test
  void aTaskReachesOnlyItsOwnFiles() throws IOException {
    var bodies = new BodyFolder(folder);
    OutsideBytes bytes = OutsideBytes.of("Prices".getBytes(UTF_8));
    WorkMessage.Reference own = bodies.put("task-a", bytes);
    Path other = folder.resolve("task-b").resolve(bodies.put("task-b", bytes).path());
    Files.createSymbolicLink(folder.resolve("task-a/link"), other);
    Files.createSymbolicLink(folder.resolve("task-c"), other.getParent());

    assertThat(bodies.read(own, "a.txt", TASK, Limits.DEFAULT).content().sha256())
        .isEqualTo(bytes.sha256());
    for (String path :
        List.of(
            "none",
            ".",
            "link",
            "../task-b/" + own.path(),
            other.toString(),
            own.path() + "/x",
            "\0",
            "x".repeat(300))) {
      assertThat(
              refusal(
                      () ->
                          bodies.read(
                              new WorkMessage.Reference(path, own.sha256()),
                              "a",
                              TASK,
                              Limits.DEFAULT))
                  .code())
          .as(path)
          .isEqualTo("file-missing");
    }
    assertThat(
            refusal(
                    () ->
                        bodies.read(own, "a", new Context("cy", "buyer", "task-c"), Limits.DEFAULT))
                .code())
        .isEqualTo("file-missing");
    assertThat(
            refusal(
                    () ->
                        bodies.read(
                            new WorkMessage.Reference(own.path(), "0".repeat(64)),
                            "a",
                            TASK,
                            Limits.DEFAULT))
                .code())
        .isEqualTo("file-differs");
    assertThatThrownBy(
            () -> new BodyFolder(folder.resolve("unmounted")).read(own, "a", TASK, Limits.DEFAULT))
        .isInstanceOf(UnavailableException.class);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "brokers: ['kafka.test:9092'] | clear text",
        "brokers: [kafka.test] | HOST:PORT",
        "brokers: ['localhost:9092'], results_topic: lazaret.work | its own name",
        "brokers: ['localhost:9092'], properties: {enable.auto.commit: true} | itself",
        "brokers: ['localhost:9092'], properties: {ssl.key.password: hunter2} | secret_properties",
        "brokers: ['localhost:9092'], properties: {sesion.timeout.ms: 1} | spelling",
        "brokers: ['localhost:9092'], sasl: {mechanism: PLAIN, user: a, password: hunter2} | /kafka/sasl/password"
      })
  void unsafeOrWrongSettingsAreRefusedBeforeAnyConnection(String section, String cause) {
    assertThatThrownBy(() -> new KafkaClients(Homes.with(folder, "kafka: {" + section + "}")))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining(cause)
        .hasMessageNotContaining("hunter2");
  }
}
