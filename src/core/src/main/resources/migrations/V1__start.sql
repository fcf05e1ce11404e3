-- One text serves SQLite and PostgreSQL: the placeholders are the two types that they spell
-- differently. Times are milliseconds since 1970. A column named "sealed" is encrypted.
-- Every migration ends by setting store.version.

CREATE TABLE store (version INTEGER NOT NULL, key_check TEXT);

-- evidence is kept, held or gone. latest counts revisions.
CREATE TABLE arrivals (
  id TEXT PRIMARY KEY,
  task TEXT NOT NULL,
  once TEXT,
  received_at BIGINT NOT NULL,
  latest INTEGER NOT NULL,
  evidence TEXT NOT NULL,
  UNIQUE (task, once)
);
CREATE INDEX arrivals_by_age ON arrivals (evidence, received_at);

CREATE TABLE grants (
  arrival TEXT NOT NULL REFERENCES arrivals ON DELETE CASCADE,
  task TEXT NOT NULL,
  PRIMARY KEY (arrival, task)
);
CREATE INDEX grants_by_task ON grants (task, arrival);

-- Never updated.
CREATE TABLE results (
  arrival TEXT NOT NULL REFERENCES arrivals ON DELETE CASCADE,
  document TEXT NOT NULL,
  revision INTEGER NOT NULL,
  cause TEXT NOT NULL,
  verdict TEXT NOT NULL,
  rules TEXT NOT NULL,
  created_at BIGINT NOT NULL,
  sealed ${bytes} NOT NULL,
  PRIMARY KEY (arrival, document, revision)
);

-- A result's text after the first piece.
CREATE TABLE long_texts (
  arrival TEXT NOT NULL REFERENCES arrivals ON DELETE CASCADE,
  document TEXT NOT NULL,
  revision INTEGER NOT NULL,
  part INTEGER NOT NULL,
  sealed ${bytes} NOT NULL,
  PRIMARY KEY (arrival, document, revision, part)
);

-- The catalogue: an arrival's file and each attachment, as the revision in force has them.
-- sender is as written and only matched against. shown_sender, name and title were scanned.
CREATE TABLE documents (
  n ${counter},
  id TEXT NOT NULL UNIQUE,
  arrival TEXT NOT NULL REFERENCES arrivals ON DELETE CASCADE,
  parent TEXT,
  in_force INTEGER NOT NULL,
  revision INTEGER NOT NULL,
  verdict TEXT NOT NULL,
  fields_only INTEGER NOT NULL,
  task TEXT NOT NULL,
  channel TEXT NOT NULL,
  received_at BIGINT NOT NULL,
  dated BIGINT NOT NULL,
  sha256 TEXT,
  media_type TEXT,
  host TEXT,
  mailbox TEXT,
  label TEXT,
  sender TEXT,
  thread TEXT,
  source TEXT NOT NULL,
  shown_sender TEXT,
  name TEXT,
  title TEXT,
  words TEXT NOT NULL
);
CREATE INDEX documents_by_arrival ON documents (arrival);
CREATE INDEX documents_by_task ON documents (task, n);
CREATE INDEX documents_by_verdict ON documents (verdict, n);
CREATE INDEX documents_by_time ON documents (received_at);
CREATE INDEX documents_by_digest ON documents (sha256);
CREATE INDEX documents_by_thread ON documents (thread) WHERE thread IS NOT NULL;
CREATE INDEX documents_by_sender ON documents (sender) WHERE sender IS NOT NULL;

CREATE TABLE findings (
  document BIGINT NOT NULL REFERENCES documents ON DELETE CASCADE,
  rule TEXT NOT NULL,
  PRIMARY KEY (document, rule)
);

-- Keyed digests of the addresses, URLs and IBANs in a document, and of links that may be followed.
CREATE TABLE marks (
  digest BIGINT NOT NULL,
  document BIGINT NOT NULL REFERENCES documents ON DELETE CASCADE,
  link INTEGER NOT NULL,
  PRIMARY KEY (digest, document)
);
CREATE INDEX marks_by_document ON marks (document);

-- Originals and evidence in encrypted pieces. The owner is an arrival or a submission.
CREATE TABLE chunks (
  owner TEXT NOT NULL,
  name TEXT NOT NULL,
  part INTEGER NOT NULL,
  last INTEGER NOT NULL,
  sealed ${bytes} NOT NULL,
  PRIMARY KEY (owner, name, part)
);

CREATE TABLE reviews (
  n ${counter},
  arrival TEXT NOT NULL REFERENCES arrivals ON DELETE CASCADE,
  document TEXT NOT NULL,
  sha256 TEXT NOT NULL,
  kind TEXT NOT NULL,
  rule TEXT NOT NULL,
  ordinal INTEGER NOT NULL,
  malware INTEGER NOT NULL,
  supplier TEXT,
  created_at BIGINT NOT NULL,
  state TEXT NOT NULL,
  decided_by TEXT,
  decided_at BIGINT,
  reason TEXT,
  UNIQUE (arrival, sha256, kind, rule, ordinal)
);
CREATE INDEX reviews_by_state ON reviews (state, n);
CREATE INDEX reviews_by_digest ON reviews (sha256);

CREATE TABLE blocks (
  n ${counter},
  kind TEXT NOT NULL,
  value TEXT NOT NULL,
  reason TEXT NOT NULL,
  created_by TEXT NOT NULL,
  created_at BIGINT NOT NULL,
  lifted_at BIGINT
);
CREATE UNIQUE INDEX blocks_in_force ON blocks (value, kind) WHERE lifted_at IS NULL;

-- Each import is a row, and the newest is in force.
CREATE TABLE supplier_lists (n ${counter}, sealed ${bytes} NOT NULL);

CREATE TABLE tasks (
  id TEXT PRIMARY KEY,
  token_hash TEXT NOT NULL,
  principal TEXT NOT NULL,
  agent TEXT NOT NULL,
  created_by TEXT NOT NULL,
  created_at BIGINT NOT NULL,
  expires_at BIGINT NOT NULL,
  revoked_at BIGINT,
  requests_spent BIGINT NOT NULL,
  bytes_spent BIGINT NOT NULL,
  sealed ${bytes} NOT NULL
);
CREATE INDEX tasks_by_time ON tasks (created_at);

CREATE TABLE accounts (
  id TEXT PRIMARY KEY,
  name TEXT NOT NULL,
  roles TEXT NOT NULL,
  token_hash TEXT NOT NULL,
  created_at BIGINT NOT NULL,
  revoked_at BIGINT
);
CREATE UNIQUE INDEX accounts_in_force ON accounts (name) WHERE revoked_at IS NULL;

CREATE TABLE sessions (
  id TEXT PRIMARY KEY,
  account TEXT NOT NULL REFERENCES accounts,
  token_hash TEXT NOT NULL,
  expires_at BIGINT NOT NULL
);

CREATE TABLE audit_chains (id TEXT PRIMARY KEY, length BIGINT NOT NULL, head TEXT NOT NULL);

-- body holds the canonical bytes that hash covers. The columns before it repeat parts of it.
CREATE TABLE audit_events (
  n ${counter},
  chain TEXT NOT NULL,
  seq BIGINT NOT NULL,
  time BIGINT NOT NULL,
  type TEXT NOT NULL,
  task TEXT NOT NULL,
  document TEXT,
  sha256 TEXT,
  body TEXT NOT NULL,
  hash TEXT NOT NULL,
  purgeable TEXT,
  UNIQUE (chain, seq)
);
CREATE INDEX audit_by_task ON audit_events (task, n);
CREATE INDEX audit_by_time ON audit_events (time);
CREATE INDEX audit_by_document ON audit_events (document);
CREATE INDEX audit_by_digest ON audit_events (sha256);

CREATE TABLE listeners (name TEXT NOT NULL, type TEXT NOT NULL, PRIMARY KEY (type, name));

CREATE TABLE outbox (
  n ${counter},
  listener TEXT NOT NULL,
  chain TEXT NOT NULL,
  seq BIGINT NOT NULL,
  attempts INTEGER NOT NULL,
  due_at BIGINT NOT NULL
);
CREATE INDEX outbox_by_listener ON outbox (listener, due_at, n);

CREATE TABLE submissions (
  id TEXT PRIMARY KEY,
  task TEXT NOT NULL,
  once TEXT,
  attempts INTEGER NOT NULL,
  due_at BIGINT NOT NULL,
  UNIQUE (task, once)
);

CREATE INDEX submissions_by_time ON submissions (due_at);

-- For each partition of a topic, the message that was last begun.
CREATE TABLE deliveries (
  queue TEXT PRIMARY KEY,
  message TEXT NOT NULL,
  attempts INTEGER NOT NULL
);

CREATE TABLE mailboxes (
  mailbox TEXT NOT NULL,
  label TEXT NOT NULL,
  uid_validity BIGINT NOT NULL,
  uid BIGINT NOT NULL,
  polled_at BIGINT NOT NULL,
  PRIMARY KEY (mailbox, label)
);

CREATE TABLE leases (name TEXT PRIMARY KEY, holder TEXT NOT NULL, expires_at BIGINT NOT NULL);

CREATE TABLE rule_versions (
  n ${counter},
  pack TEXT NOT NULL,
  author TEXT NOT NULL,
  note TEXT NOT NULL,
  created_at BIGINT NOT NULL,
  yaml TEXT NOT NULL
);

CREATE TABLE examples (
  n ${counter},
  document TEXT REFERENCES documents (id) ON DELETE CASCADE,
  rule TEXT NOT NULL,
  attack INTEGER NOT NULL,
  author TEXT NOT NULL,
  created_at BIGINT NOT NULL,
  sealed ${bytes} NOT NULL
);
CREATE INDEX examples_by_document ON examples (document);

INSERT INTO store (version) VALUES (1);
