service:
  bind: 0.0.0.0
  # The port is published on the host's loopback alone. End TLS there, or set service.tls.
  behind_proxy: true
malware:
  clamd: sandbox
egress:
  proxy: proxy:4750
  grant_key: {file: /run/secrets/grant-key}
