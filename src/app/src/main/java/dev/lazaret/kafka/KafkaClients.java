package dev.lazaret.kafka;

import dev.lazaret.error.UnavailableException;
import dev.lazaret.error.UsageException;
import dev.lazaret.settings.HostPort;
import dev.lazaret.settings.Secret;
import dev.lazaret.settings.Settings;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** Makes Kafka's clients from the settings. Secrets are read anew for each client. */
public final class KafkaClients {
  /**
   * Operators may not set these properties. Either exactly-once delivery depends on them, or a key
   * in the settings sets them.
   */
  private static final Set<String> RESERVED =
      Set.of(
          "acks",
          "auto.offset.reset",
          "bootstrap.servers",
          "enable.auto.commit",
          "enable.idempotence",
          "group.id",
          "isolation.level",
          "max.poll.records",
          "security.protocol",
          "transactional.id");

  private static final Pattern SECRET_PROPERTY =
      Pattern.compile(".*(password|secret|jaas\\.config|keystore\\.key)");
  private static final Pattern LOOPBACK = Pattern.compile("localhost|::1|127(\\.\\d+){3}");

  private final Settings settings;
  private final KafkaSettings own;

  public KafkaClients(Settings settings) {
    this.settings = settings;
    own = KafkaSettings.from(settings);
    if (own.brokers().isEmpty()) {
      throw new UsageException(
          "No broker is named. Set kafka.brokers in " + settings.path(Settings.FILE_NAME) + ".");
    }
    boolean local =
        own.brokers().stream().allMatch(broker -> LOOPBACK.matcher(broker.host()).matches());
    if (!local && own.tls() == null && !own.allowPlaintext()) {
      throw new UsageException(
          "Tokens and documents would cross the network to Kafka in clear text. Set kafka.tls, or kafka.allow_plaintext: true.");
    }
    Stream.concat(own.properties().keySet().stream(), own.secretProperties().keySet().stream())
        .forEach(this::checkProperty);
  }

  private void checkProperty(String name) {
    if (RESERVED.contains(name)) {
      throw new UsageException("Lazaret sets the Kafka property " + name + " itself. Remove it.");
    }
    if (own.properties().containsKey(name) && SECRET_PROPERTY.matcher(name).matches()) {
      throw new UsageException(
          "The Kafka property "
              + name
              + " is a secret. Name its file or variable under kafka.secret_properties.");
    }
    if (Stream.of(
            ConsumerConfig.configNames(),
            ProducerConfig.configNames(),
            AdminClientConfig.configNames())
        .noneMatch(known -> known.contains(name))) {
      throw new UsageException(
          "Kafka's clients have no property " + name + ". Check its spelling.");
    }
  }

  public KafkaSettings settings() {
    return own;
  }

  public Optional<BodyFolder> bodies() {
    return Optional.ofNullable(own.bodies()).map(settings::path).map(BodyFolder::new);
  }

  Admin admin() {
    return created(Admin::create, properties(Map.of()));
  }

  /** Creates a consumer that joins the nodes' group, or else one that commits no offsets. */
  KafkaConsumer<byte[], byte[]> consumer(boolean member) {
    // A mail with many attachments keeps its consumer from polling for minutes.
    // Each consumer keeps what it fetched on the heap.
    Properties properties =
        properties(
            Map.of(
                "max.poll.interval.ms",
                "1800000",
                "fetch.max.bytes",
                "1048576",
                "allow.auto.create.topics",
                "false"));
    properties.putAll(
        Map.of(
            "enable.auto.commit",
            "false",
            "auto.offset.reset",
            "earliest",
            "isolation.level",
            "read_committed"));
    if (member) {
      properties.putAll(Map.of("group.id", own.group(), "max.poll.records", "1"));
    }
    return created(
        given ->
            new KafkaConsumer<>(given, new ByteArrayDeserializer(), new ByteArrayDeserializer()),
        properties);
  }

  KafkaProducer<String, byte[]> producer(boolean transactional) {
    // The timeout is short because a killed node's open transaction blocks readers until it
    // expires.
    Properties properties =
        properties(Map.of("transaction.timeout.ms", "15000", "buffer.memory", "8388608"));
    if (transactional) {
      properties.putAll(
          Map.of("transactional.id", own.group() + "-" + UUID.randomUUID(), "linger.ms", "0"));
    }
    return created(
        given -> new KafkaProducer<>(given, new StringSerializer(), new ByteArraySerializer()),
        properties);
  }

  private static <T> T created(Function<Properties, T> client, Properties properties) {
    try {
      return client.apply(properties);
    } catch (ConfigException e) {
      throw new UsageException("A value under kafka.properties is wrong: " + e.getMessage(), e);
    } catch (KafkaException e) {
      throw failure(e);
    }
  }

  static UnavailableException failure(Throwable fault) {
    Throwable cause = fault;
    while (cause.getCause() != null) {
      cause = cause.getCause();
    }
    return new UnavailableException(
        "Kafka failed: "
            + cause.getMessage()
            + "\nCheck that it runs, and kafka.brokers, kafka.tls and kafka.sasl.",
        fault);
  }

  private Properties properties(Map<String, String> defaults) {
    var properties = new Properties();
    properties.putAll(defaults);
    // The broker must not be able to have a client push metrics, and JMX is not used.
    properties.putAll(Map.of("enable.metrics.push", "false", "metric.reporters", ""));
    properties.put(
        "bootstrap.servers",
        own.brokers().stream().map(HostPort::toString).collect(Collectors.joining(",")));
    if (own.tls() != null) {
      addTls(properties, own.tls());
    }
    if (own.sasl() != null) {
      addSasl(properties, own.sasl());
    }
    properties.putAll(own.properties());
    own.secretProperties().forEach((name, secret) -> properties.put(name, secret.reveal(settings)));
    properties.put(
        "security.protocol",
        (properties.containsKey("sasl.mechanism") ? "SASL_" : "")
            + (own.tls() == null ? "PLAINTEXT" : "SSL"));
    return properties;
  }

  private void addTls(Properties properties, KafkaSettings.Tls tls) {
    if (tls.authorities() != null) {
      properties.put("ssl.truststore.type", "PEM");
      properties.put("ssl.truststore.certificates", pem(tls.authorities()));
    }
    if (tls.certificate() != null && tls.key() != null) {
      properties.put("ssl.keystore.type", "PEM");
      properties.put("ssl.keystore.certificate.chain", pem(tls.certificate()));
      properties.put("ssl.keystore.key", pem(tls.key()));
    }
  }

  private String pem(String path) {
    return new Secret(null, path).reveal(settings);
  }

  private void addSasl(Properties properties, KafkaSettings.Sasl sasl) {
    String module =
        sasl.mechanism().equals("PLAIN") ? "plain.PlainLoginModule" : "scram.ScramLoginModule";
    properties.put("sasl.mechanism", sasl.mechanism());
    properties.put(
        "sasl.jaas.config",
        "org.apache.kafka.common.security.%s required username=%s password=%s;"
            .formatted(module, quoted(sasl.user()), quoted(sasl.password().reveal(settings))));
  }

  private static String quoted(String value) {
    return '"'
        + value
            .replace("\\", "\\\\")
            .replace("\"", "\\\"")
            .replace("\n", "\\n")
            .replace("\r", "\\r")
        + '"';
  }
}
