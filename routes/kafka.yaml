# Work from a Kafka topic; the steps are in dev.lazaret.kafka. Camel commits no offset: "answer"
# and "dead-letter" commit it in one Kafka transaction with what they publish.

- route:
    id: kafka
    from:
      uri: "kafka:{{kafka.topic}}"
      parameters:
        autoCommitEnable: false
        allowManualCommit: true
        autoOffsetReset: earliest
        # One document can take minutes, and "wait-and-repeat" rewinds to it.
        maxPollRecords: 1
        pollTimeoutMs: 1000
        # Where a transaction fails, the consumer starts again from the committed offsets.
        breakOnFirstError: true
      steps:
        - process: { ref: receive }
        - doTry:
            steps:
              - process: { ref: authenticate }
              - process: { ref: read-message }
              - process: { ref: sanitize }
              - doCatch:
                  exception: [dev.lazaret.error.UnavailableException]
                  steps:
                    - process: { ref: wait-and-repeat }
                    - stop: {}
              - doCatch:
                  exception: [java.lang.Throwable]
                  steps:
                    - process: { ref: dead-letter }
                    - stop: {}
        - process: { ref: answer }

# A release or a reprocessing gives a result a later revision.
- route:
    id: kafka-revisions
    from:
      uri: "timer:kafka-revisions?period=2000"
      steps:
        - process: { ref: announce-revisions }
