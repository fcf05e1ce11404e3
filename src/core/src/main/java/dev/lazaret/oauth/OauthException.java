package dev.lazaret.oauth;

import dev.lazaret.error.UnavailableException;

/** No access token could be had. The message never quotes the provider. */
public final class OauthException extends UnavailableException {
  private static final long serialVersionUID = 1L;

  private final String code;

  OauthException(String code, String message) {
    super(message);
    this.code = code;
  }

  public String code() {
    return code;
  }
}
