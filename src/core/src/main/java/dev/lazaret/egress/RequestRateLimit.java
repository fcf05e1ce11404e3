package dev.lazaret.egress;

/** Limits the rate of redirects and style sheets. Each call counts as one request. */
public interface RequestRateLimit {
  RequestRateLimit UNLIMITED =
      new RequestRateLimit() {
        @Override
        public boolean allowsRedirectTo(String host) {
          return true;
        }

        @Override
        public boolean allowsResourceFrom(String host) {
          return true;
        }
      };

  /** Is asked only about a redirect that leads to another host. */
  boolean allowsRedirectTo(String host);

  boolean allowsResourceFrom(String host);
}
