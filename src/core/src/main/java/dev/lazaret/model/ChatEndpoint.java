package dev.lazaret.model;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.exception.HttpException;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ResponseFormat;
import dev.langchain4j.model.chat.request.ResponseFormatType;
import dev.langchain4j.model.chat.request.json.JsonRawSchema;
import dev.langchain4j.model.chat.request.json.JsonSchema;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.lazaret.egress.EgressException;
import dev.lazaret.egress.HttpPost;
import dev.lazaret.egress.TrustedCertificates;
import dev.lazaret.egress.Tunnels;
import dev.lazaret.egress.WebAddress;
import dev.lazaret.error.UnavailableException;
import dev.lazaret.error.UsageException;
import dev.lazaret.json.Json;
import dev.lazaret.settings.Secret;
import dev.lazaret.settings.Settings;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Asks the operator's OpenAI-compatible endpoint for one JSON object. The model gets no tools and
 * no history. Its answer is as untrusted as the text that it read, and the caller must check it.
 * Safe for many threads.
 */
public final class ChatEndpoint {
  private static final Duration TIMEOUT = Duration.ofSeconds(60);

  /** An answer of this length still fits in what {@link HttpPost} reads. */
  private static final int MOST_TOKENS = 4096;

  /** Servers that ignore the response format leave a model's thoughts and fences in the answer. */
  private static final Pattern WRAPPING =
      Pattern.compile("(?s)\\A\\s*+(?:<think>.*?</think>\\s*+)?(?:```(?:json)?)?|```\\s*+\\z");

  private final String setting;
  private final WebAddress address;
  private final ChatModel model;

  /**
   * Checks the settings, and connects to nothing yet.
   *
   * @param setting the key that names the endpoint, for messages and the proxy's log
   */
  public ChatEndpoint(
      EndpointSettings endpoint, String setting, Settings settings, Tunnels tunnels) {
    this.setting = setting;
    address =
        HttpPost.address(
            endpoint.url().replaceFirst("(?:/chat/completions)?/*(?=\\?|$)", "/chat/completions"),
            setting + ".url");
    Duration timeout = endpoint.timeout() == null ? TIMEOUT : endpoint.timeout().duration();
    var post =
        new HttpPost(tunnels, setting, TrustedCertificates.in(settings, endpoint.trust()), timeout);
    Secret key = endpoint.apiKey();
    var client =
        new ProxiedHttpClient(
            post,
            address,
            () ->
                key == null ? Map.of() : Map.of("Authorization", "Bearer " + key.reveal(settings)));
    // A missing secret is reported now, and not with the first document.
    if (key != null) {
      key.reveal(settings);
    }
    model =
        OpenAiChatModel.builder()
            .httpClientBuilder(client)
            .baseUrl(endpoint.url())
            .modelName(endpoint.model())
            .temperature(0.0)
            .maxTokens(MOST_TOKENS)
            .strictJsonSchema(true)
            .maxRetries(0)
            .build();
  }

  /**
   * Gives the model's answer, or nothing if that is no JSON object.
   *
   * @param schema of the answer, which the server is asked to enforce
   * @throws UnavailableException if no answer comes; the message quotes nothing that the server
   *     said
   */
  public Optional<JsonNode> ask(String instructions, String text, JsonNode schema) {
    ResponseFormat format =
        ResponseFormat.builder()
            .type(ResponseFormatType.JSON)
            .jsonSchema(
                JsonSchema.builder()
                    .name("answer")
                    .rootElement(JsonRawSchema.from(schema.toString()))
                    .build())
            .build();
    ChatRequest request =
        ChatRequest.builder()
            .messages(SystemMessage.from(instructions), UserMessage.from(text))
            .responseFormat(format)
            .build();
    String answer;
    try {
      answer = model.chat(request).aiMessage().text();
    } catch (RuntimeException e) {
      throw new UnavailableException(
          "The model of " + setting + " at " + address.origin() + " gave no answer. " + cause(e));
    }
    try {
      return answer == null
          ? Optional.empty()
          : Optional.of(Json.MAPPER.readTree(WRAPPING.matcher(answer).replaceAll("")))
              .filter(JsonNode::isObject);
    } catch (JsonProcessingException e) {
      return Optional.empty();
    }
  }

  private String cause(RuntimeException failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof HttpException http) {
        return "Its HTTP status was "
            + http.statusCode()
            + ". Check url, model and api_key, and that the model's context is large enough.";
      }
      if (cause instanceof EgressException egress) {
        return switch (egress.refusal()) {
          case ADDRESS -> "Its address is not public. Add it to egress.allow_addresses.";
          case UNREACHABLE -> "Start its server, or raise " + setting + ".timeout.";
          case TLS ->
              "Its certificate is not trusted. Name its authority in " + setting + ".trust.";
          default -> egress.reason().message();
        };
      }
      if (cause instanceof UnavailableException || cause instanceof UsageException) {
        return String.valueOf(cause.getMessage());
      }
    }
    return "What it sent is no chat completion. Check the url, which usually ends in /v1.";
  }
}
