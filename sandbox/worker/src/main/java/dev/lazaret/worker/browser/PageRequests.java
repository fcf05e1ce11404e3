package dev.lazaret.worker.browser;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lazaret.wire.OutsideBytes;
import dev.lazaret.wire.PageResources;
import dev.lazaret.wire.PageResources.Kind;
import dev.lazaret.wire.PageResources.Response;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Answers every request of one page over the pipe. None is ever passed on to the network. */
public final class PageRequests {
  private static final Map<String, Kind> KINDS =
      Map.of(
          "Stylesheet", Kind.STYLE,
          "Script", Kind.SCRIPT,
          "Image", Kind.IMAGE,
          "Font", Kind.FONT,
          "XHR", Kind.DATA,
          "Fetch", Kind.DATA,
          "Document", Kind.FRAME);

  private final DevTools devTools;
  private final PageSource source;
  private final String mainFrame;
  private final Map<String, String> origins = new HashMap<>();
  private final Map<String, Response> redirected = new HashMap<>();
  private final Set<String> refused = new HashSet<>();
  private final Set<String> missing = new HashSet<>();
  private final Set<Kind> missingKinds = EnumSet.noneOf(Kind.class);
  private final AnimatedImages images = new AnimatedImages();
  private boolean served;
  private boolean mayNavigate = true;

  PageRequests(DevTools devTools, PageSource source, String mainFrame) {
    this.devTools = devTools;
    this.source = source;
    this.mainFrame = mainFrame;
  }

  /** How many addresses were refused or failed. */
  public int missing() {
    return missing.size();
  }

  public boolean missed(Kind kind) {
    return missingKinds.contains(kind);
  }

  /** The addresses at which a person's browser may have found something. */
  Set<String> refused() {
    return refused;
  }

  AnimatedImages images() {
    return images;
  }

  void frameNavigated(JsonNode frame) {
    String origin = frame.path("securityOrigin").asText();
    origins.put(frame.path("id").asText(), origin.startsWith("http") ? origin : "null");
  }

  /** From now on the page stays, whatever a click or a timer asks for. */
  void stay() {
    mayNavigate = false;
  }

  void answer(JsonNode paused) {
    String id = paused.path("requestId").asText();
    String url = paused.at("/request/url").asText();
    Kind kind = KINDS.get(paused.path("resourceType").asText());
    if (kind == Kind.FRAME && paused.path("frameId").asText().equals(mainFrame)) {
      kind = Kind.NAVIGATION;
    }
    if (kind == Kind.NAVIGATION && !served) {
      served = true;
      fulfil(id, 200, Map.of("content-type", source.contentType()), source.bytes());
      return;
    }
    Response response = redirected.remove(url);
    if (response == null && kind != null && (kind != Kind.NAVIGATION || mayNavigate)) {
      response = ask(paused, kind);
      if (response != null && !withoutFragment(response.url()).equals(url)) {
        // The browser must know the final address, for relative links and for its origin checks.
        redirected.put(withoutFragment(response.url()), response);
        var headers = new HashMap<>(response.headers());
        headers.put("location", response.url());
        fulfil(id, 302, headers, new byte[0]);
        return;
      }
    }
    if (response == null) {
      // An aborted navigation leaves the page as it is, without an error page.
      devTools.send("", "Fetch.failRequest", Map.of("requestId", id, "errorReason", "Aborted"));
    } else {
      var headers = new HashMap<>(response.headers());
      if (response.contentType() != null) {
        headers.put("content-type", response.contentType());
      }
      byte[] body = bytes(response);
      if (kind == Kind.IMAGE) {
        images.note(url, body);
      }
      fulfil(id, response.status(), headers, body);
    }
  }

  private @Nullable Response ask(JsonNode paused, Kind kind) {
    JsonNode request = paused.path("request");
    String url = request.path("url").asText();
    String origin =
        request
            .at("/headers/Origin")
            .asText(origins.getOrDefault(paused.path("frameId").asText(), "null"));
    Response response = null;
    if (source.url() != null && url.matches("(?s)https?:.*")) {
      var question = new PageResources.Request(url, request.path("method").asText(), kind, origin);
      response = source.resources().fetch(question).orElse(null);
    }
    if (response == null) {
      refused.add(url);
    }
    // A sheet for other media, such as print, is asked for at the lowest priority.
    boolean needless =
        kind == Kind.STYLE && request.path("initialPriority").asText().equals("VeryLow");
    if ((response == null || response.status() >= 400) && !needless) {
      missing.add(url);
      missingKinds.add(kind);
    }
    return response;
  }

  private static String withoutFragment(String url) {
    return url.replaceFirst("(?s)#.*", "");
  }

  private static byte[] bytes(Response response) {
    try (InputStream in = response.content().open(OutsideBytes.Purpose.CROSS_THE_WIRE)) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void fulfil(String id, int status, Map<String, String> headers, byte[] body) {
    List<Map<String, String>> fields =
        headers.entrySet().stream()
            .map(header -> Map.of("name", header.getKey(), "value", header.getValue()))
            .toList();
    devTools.send(
        "",
        "Fetch.fulfillRequest",
        Map.of(
            "requestId",
            id,
            "responseCode",
            status,
            "responsePhrase",
            "Answered",
            "responseHeaders",
            fields,
            "body",
            body));
  }
}
