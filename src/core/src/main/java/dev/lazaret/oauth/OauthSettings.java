package dev.lazaret.oauth;

import dev.lazaret.settings.Secret;
import org.jspecify.annotations.Nullable;

/**
 * An OAuth client. Without a refresh token, the application signs in as itself.
 *
 * @param resource the server that the token is for (RFC 8707)
 * @param basic the provider wants the client's secret in a Basic header instead of the form
 */
public record OauthSettings(
    String tokenUrl,
    String clientId,
    @Nullable Secret clientSecret,
    @Nullable Secret refreshToken,
    @Nullable String scope,
    @Nullable String trust,
    @Nullable String resource,
    boolean basic) {

  /** A copy whose tokens are for the given server, unless another is named. */
  public OauthSettings forResource(String url) {
    return resource != null
        ? this
        : new OauthSettings(
            tokenUrl, clientId, clientSecret, refreshToken, scope, trust, url, basic);
  }
}
