# One copy for each endpoint, so that a slow one holds up no other. The steps are methods of
# dev.lazaret.webhook.WebhookDispatcher.
- routeTemplate:
    id: webhook
    parameters: [{ name: subject }, { name: every }]
    from:
      uri: "timer:{{subject}}?period={{every}}&delay=0&synchronous=true"
      steps:
        - setBody: { expression: { ref: { expression: "{{subject}}" } } }
        - split:
            expression: { ref: { expression: webhook-due } }
            streaming: true
            steps:
              - process: { ref: webhook-send }
              - process: { ref: webhook-settle }
