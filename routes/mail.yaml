# The way of an outbound mail. MailGateway.java names the code of each step. A step takes the mail
# at one stage and gives the next, so a route that leaves one out sends nothing.

- route:
    id: send-mail
    from:
      uri: direct:send-mail
      steps:
        - process: { ref: compose-mail }
        - process: { ref: judge-mail }
        - process: { ref: admit-mail }
        - process: { ref: deliver-mail }
