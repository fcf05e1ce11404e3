package dev.lazaret.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.json.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.tools.StorageTool;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;

/** A real broker in KRaft mode, on loopback: one plain port, and one with mutual TLS and SASL. */
public final class TestKafka implements AutoCloseable {
  public static final String USER = "node";
  public static final String PASSWORD = "a \"quoted\\ {{pass}} word";

  public final int port = Daemon.freePort();
  public final int securePort = Daemon.freePort();
  public final TestCertificate certificate;

  private final Path file;
  private KafkaRaftServer server;

  public TestKafka(Path folder) throws Exception {
    certificate = TestCertificate.create(Files.createDirectories(folder), "ip:127.0.0.1");
    int controller = Daemon.freePort();
    file =
        Files.writeString(
            folder.resolve("server.properties"),
            """
        process.roles=broker,controller
        node.id=1
        log.dirs=%s
        listeners=PLAINTEXT://127.0.0.1:%d,SASL_SSL://127.0.0.1:%d,CONTROLLER://127.0.0.1:%4$d
        controller.quorum.voters=1@127.0.0.1:%4$d
        controller.listener.names=CONTROLLER
        listener.security.protocol.map=PLAINTEXT:PLAINTEXT,SASL_SSL:SASL_SSL,CONTROLLER:PLAINTEXT
        inter.broker.listener.name=PLAINTEXT
        sasl.enabled.mechanisms=PLAIN
        listener.name.sasl_ssl.plain.sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required user_%5$s=%6$s;
        listener.name.sasl_ssl.ssl.client.auth=required
        ssl.keystore.location=%7$s
        ssl.keystore.password=%8$s
        ssl.truststore.location=%7$s
        ssl.truststore.password=%8$s
        offsets.topic.replication.factor=1
        offsets.topic.num.partitions=1
        transaction.state.log.replication.factor=1
        transaction.state.log.min.isr=1
        transaction.state.log.num.partitions=1
        transaction.abort.timed.out.transaction.cleanup.interval.ms=500
        group.initial.rebalance.delay.ms=0
        group.min.session.timeout.ms=1000
        log.cleaner.dedupe.buffer.size=2000000
        log.index.size.max.bytes=65536
        """
                .formatted(
                    folder.resolve("data"),
                    port,
                    securePort,
                    controller,
                    USER,
                    Json.write(PASSWORD).replace("\\", "\\\\"),
                    certificate.keyStore(),
                    TestCertificate.PASSWORD));
    String[] format = {"format", "--cluster-id=" + Uuid.randomUuid(), "--config", file.toString()};
    assertThat(StorageTool.execute(format, new PrintStream(OutputStream.nullOutputStream())))
        .isZero();
    start();
  }

  /** Starts it again after {@link #close}, with its data. */
  public void start() throws IOException {
    var properties = new Properties();
    properties.load(new java.io.StringReader(Files.readString(file)));
    server = new KafkaRaftServer(KafkaConfig.fromProps(properties, false), Time.SYSTEM);
    server.startup();
  }

  @Override
  public void close() {
    server.shutdown();
    server.awaitShutdown();
  }
}
