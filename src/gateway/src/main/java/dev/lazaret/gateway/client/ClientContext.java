package dev.lazaret.gateway.client;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lazaret.egress.Tunnels;
import dev.lazaret.json.Json;
import dev.lazaret.settings.Limits;
import dev.lazaret.settings.Secret;
import dev.lazaret.settings.Settings;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;

/**
 * What the clients of all servers share.
 *
 * @param mask learns each secret before a server gets it
 * @param confined commands run without a view of the home
 */
public record ClientContext(
    Settings settings, Tunnels tunnels, CredentialMask mask, boolean confined) {

  /** These threads only wait for servers, so they must not keep a finished command alive. */
  static final ThreadFactory DAEMONS =
      work -> {
        var thread = new Thread(work, "lazaret-server");
        thread.setDaemon(true);
        return thread;
      };

  public static final ExecutorService THREADS = Executors.newCachedThreadPool(DAEMONS);

  /** A message has room for one file in Base64, if the heap can hold the copies that are made. */
  public long longestMessage() {
    long file = Limits.from(settings).bytes();
    return Math.min(file + file / 2 + (1 << 20), Runtime.getRuntime().maxMemory() / 24);
  }

  /** Reads the secrets among the values anew. */
  Map<String, String> revealed(Map<String, JsonNode> values) {
    var plain = new LinkedHashMap<String, String>();
    values.forEach(
        (name, value) ->
            plain.put(
                name,
                value.isObject()
                    ? revealed(Json.MAPPER.convertValue(value, Secret.class))
                    : value.asText()));
    return plain;
  }

  String revealed(Secret secret) {
    String value = secret.reveal(settings);
    mask.add(value);
    return value;
  }
}
