package dev.lazaret.egress;

/** The rate limits on requests that a page causes and nobody asked for. Each call counts one. */
public interface RequestRateLimit {
  RequestRateLimit UNLIMITED =
      new RequestRateLimit() {
        @Override
        public boolean allowsRedirectTo(String host) {
          return true;
        }

        @Override
        public boolean allowsStyleSheetFrom(String host) {
          return true;
        }
      };

  /** For a redirect that leads to another host. */
  boolean allowsRedirectTo(String host);

  boolean allowsStyleSheetFrom(String host);
}
