# The way of a tool call. Gateway.java names the code of each step. A step takes the call at one
# stage and gives the next, so a route that leaves one out lets nothing through. Once a call is
# decided, the later steps let it pass untouched.

- route:
    id: tool-call
    from:
      uri: direct:tool-call
      steps:
        - to: { uri: "direct:tool-decide" }
        - process: { ref: call-tool }
        - to: { uri: "direct:tool-result" }

# A client that runs its own function enters here, and then at tool-result.
- route:
    id: tool-decide
    from:
      uri: direct:tool-decide
      steps:
        - process: { ref: check-boundary }
        - process: { ref: judge-arguments }
        - process: { ref: admit-call }

- route:
    id: tool-result
    from:
      uri: direct:tool-result
      steps:
        - process: { ref: clean-result }
        - process: { ref: record-call }
