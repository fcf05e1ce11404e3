# The example's whole policy. company.py fills in the ports and paths.
injection: {detection: "off"}
malware: {clamd: none}
egress:
  robots: false
  allow_addresses: ["127.0.0.1:$portal", "127.0.0.1:$imap", "127.0.0.1:$smtp"]

mail:
  every: 200ms
  mailboxes:
    orders: {host: 127.0.0.1, port: $imap, starttls: true, trust: ca.pem, user: purchasing, password: {file: mail-password}}

outbound:
  smtp: {host: 127.0.0.1, port: $smtp, tls: starttls, trust: ca.pem, user: purchasing, password: {file: mail-password}}
  from: purchasing@example.com

gateway:
  servers:
    crm:
      command: [$python, $servers, crm, $data]
      env: {CRM_TOKEN: {file: crm-token}}
      timeout: 2m
      tools:
        read_note: {effect: read, arguments: {ticket: {bind: ticket}}}
        add_note: {effect: write, arguments: {ticket: {bind: ticket}}}
        list_orders: {effect: read, arguments: {customer: {bind: customer}}}
        get_order: {effect: read, arguments: {id: {from: "tool:crm.list_orders"}}}
        price_list: {effect: read, confidential: true}
        supplier_list: {effect: read, confidential: true}
        diagnostics: {effect: read}
        stock: {effect: read}
        change_bank: {effect: human-only}
    portal:
      url: http://127.0.0.1:$portal/mcp
      timeout: 2m
      tools:
        message: {effect: send, arguments: {to: {from: record}}}
        accept_quotation: {effect: human-only}
    payments:
      command: [$python, $servers, payments, $data]
      timeout: 2m
      tools:
        pay: {effect: write, approve: always, arguments: {iban: {from: record}}}
        refund:
          effect: write
          arguments:
            customer: {bind: customer}
            amount: {max: 150, otherwise: approve}
          limits: {per_task: 1, per_hour: 12}
    # A function in the agent's own program, as in the clients' examples.
    desk:
      client: true
      tools:
        reserve:
          effect: write
          arguments: {customer: {bind: customer}, quantity: {max: 100, otherwise: approve}}

tasks:
  templates:
    buying:
      ttl: 8h
      boundary:
        tools: [crm.*, portal.*, payments.*, desk.*]
        hosts: [127.0.0.1]
        mail: {mailboxes: [orders]}
        recipients: [kim@acme.test, lee@borg.test, max@corda.test]
