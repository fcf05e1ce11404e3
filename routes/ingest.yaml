# The one pipeline. Every entrance sends its documents here; each step is a class in
# dev.lazaret.pipeline. State travels in the body, never in a header that a sender could set.

- route:
    id: fetch
    from:
      uri: direct:fetch
      steps:
        - process: { ref: download }
        - to: { uri: "direct:ingest" }

- route:
    id: ingest
    from:
      uri: direct:ingest
      steps:
        - to: { uri: "direct:examine" }
        - process: { ref: record }

- route:
    id: examine
    from:
      uri: direct:examine
      steps:
        - to: { uri: "direct:inspect" }
        - to: { uri: "direct:finish" }
        - process: { ref: validate }

# One file. Once a step withholds it, the steps up to "conclude" let it pass untouched.
- route:
    id: inspect
    from:
      uri: direct:inspect
      steps:
        - process: { ref: admit }
        - process: { ref: take-text }
        # Only scanned text that cannot be markup has been read by now.
        - filter:
            expression: { ref: { expression: unread } }
            steps:
              - process: { ref: scan-for-malware }
              - process: { ref: read-in-sandbox }
        - process: { ref: clean }
        - process: { ref: check-sender }
        - process: { ref: check-payment }
        - process: { ref: neutralise }
        - split:
            expression: { ref: { expression: members } }
            streaming: true
            stopOnException: true
            steps:
              - to: { uri: "direct:inspect" }
        - process: { ref: check-scan-limits }

# The same files again, now that all are read: a request in one masks bank details in the others.
- route:
    id: finish
    from:
      uri: direct:finish
      steps:
        - process: { ref: mask-related-details }
        - process: { ref: extract-fields }
        - split:
            expression: { ref: { expression: inspected-members } }
            streaming: true
            stopOnException: true
            steps:
              - to: { uri: "direct:finish" }
        - process: { ref: conclude }
