package dev.lazaret.model;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lazaret.egress.Tunnels;
import dev.lazaret.error.UnavailableException;
import dev.lazaret.fields.ReadingModel;
import dev.lazaret.settings.Settings;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The model of {@code fields.reader}. An outage costs only its fields, and the log says why. */
public final class EndpointReader implements ReadingModel {
  private static final String SETTING = "fields.reader";
  private static final Logger LOG = LoggerFactory.getLogger(EndpointReader.class);

  private final ChatEndpoint endpoint;

  private EndpointReader(ChatEndpoint endpoint) {
    this.endpoint = endpoint;
  }

  /** Null unless the settings name a model. */
  public static @Nullable ReadingModel of(Settings settings, Tunnels tunnels) {
    return settings
        .optional(SETTING, EndpointSettings.class)
        .map(named -> new EndpointReader(new ChatEndpoint(named, SETTING, settings, tunnels)))
        .orElse(null);
  }

  @Override
  public Optional<JsonNode> ask(String instructions, String text, JsonNode schema) {
    try {
      Optional<JsonNode> answer = endpoint.ask(instructions, text, schema);
      if (answer.isEmpty()) {
        LOG.warn(
            "The model of {} gave no complete JSON object. Use a server with structured output,"
                + " a larger model, or a profile with fewer fields.",
            SETTING);
      }
      return answer;
    } catch (UnavailableException e) {
      LOG.warn("{}", e.getMessage());
      return Optional.empty();
    }
  }
}
