package dev.lazaret.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.langchain4j.exception.HttpException;
import dev.langchain4j.http.client.HttpClient;
import dev.langchain4j.http.client.HttpClientBuilder;
import dev.langchain4j.http.client.HttpRequest;
import dev.langchain4j.http.client.SuccessfulHttpResponse;
import dev.langchain4j.http.client.sse.ServerSentEventListener;
import dev.langchain4j.http.client.sse.ServerSentEventParser;
import dev.lazaret.egress.EgressException;
import dev.lazaret.egress.HttpPost;
import dev.lazaret.egress.WebAddress;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/**
 * LangChain4j's only way out: through the egress proxy, to one address, with no redirect. It is its
 * own builder, since {@link HttpPost} holds the time limit.
 *
 * @param credential gives the headers that the library never sees
 */
record ProxiedHttpClient(
    HttpPost post, WebAddress address, Supplier<Map<String, String>> credential)
    implements HttpClient, HttpClientBuilder {

  @Override
  public SuccessfulHttpResponse execute(HttpRequest request) {
    var headers = new HashMap<>(credential.get());
    headers.put("Content-Type", "application/json");
    headers.put("Accept", "application/json");
    try {
      HttpPost.Answer answer = post.send(address, headers, request.body().getBytes(UTF_8));
      if (!answer.isSuccess()) {
        // The body may repeat the document, so it goes nowhere.
        throw new HttpException(answer.status(), "");
      }
      return SuccessfulHttpResponse.builder()
          .statusCode(answer.status())
          .headers(Map.of())
          .body(answer.body())
          .build();
    } catch (EgressException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void execute(
      HttpRequest request, ServerSentEventParser parser, ServerSentEventListener listener) {
    throw new UnsupportedOperationException("Answers are not streamed.");
  }

  @Override
  public Duration connectTimeout() {
    return post.timeout();
  }

  @Override
  public HttpClientBuilder connectTimeout(Duration ignored) {
    return this;
  }

  @Override
  public Duration readTimeout() {
    return post.timeout();
  }

  @Override
  public HttpClientBuilder readTimeout(Duration ignored) {
    return this;
  }

  @Override
  public HttpClient build() {
    return this;
  }
}
