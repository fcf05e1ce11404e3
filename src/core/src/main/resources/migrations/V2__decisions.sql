-- A confirmed item binds until it is reversed, so this row outlasts the item's document.
-- accounts_read is 0 until the store, which has the key, has filled confirmed_accounts for it.
CREATE TABLE confirmations (
  item BIGINT PRIMARY KEY,
  kind TEXT NOT NULL,
  sha256 TEXT NOT NULL,
  document TEXT NOT NULL,
  rule TEXT NOT NULL,
  created_at BIGINT NOT NULL,
  decided_by TEXT NOT NULL,
  decided_at BIGINT NOT NULL,
  accounts_read INTEGER NOT NULL
);
CREATE INDEX confirmations_by_digest ON confirmations (sha256);

INSERT INTO confirmations
  SELECT n, kind, sha256, document, rule, created_at, decided_by, decided_at, 0
  FROM reviews WHERE state = 'confirmed';

-- Keyed digests of the accounts in confirmed payment changes.
CREATE TABLE confirmed_accounts (
  item BIGINT NOT NULL REFERENCES confirmations ON DELETE CASCADE,
  digest BIGINT NOT NULL,
  PRIMARY KEY (item, digest)
);

-- The queue, with the confirmed items whose documents were deleted.
CREATE VIEW review_items AS
  SELECT r.n, r.arrival, r.document, r.sha256, r.kind, r.rule, r.malware, r.supplier, d.source,
    r.created_at, r.state, r.decided_by, r.decided_at, r.reason
  FROM reviews r JOIN documents d ON d.id = r.document
  UNION ALL
  SELECT c.item, NULL, c.document, c.sha256, c.kind, c.rule, 0, NULL, '(deleted)',
    c.created_at, 'confirmed', c.decided_by, c.decided_at, NULL
  FROM confirmations c WHERE NOT EXISTS (SELECT 1 FROM reviews r WHERE r.n = c.item);

-- One row while the audit log is broken. heads holds the signed heads that the log contradicts.
CREATE TABLE audit_break (
  id INTEGER PRIMARY KEY,
  found_at BIGINT NOT NULL,
  faults TEXT NOT NULL,
  heads TEXT NOT NULL
);

-- A pack can quote a document. The store moves each text from yaml to here when it opens.
ALTER TABLE rule_versions ADD COLUMN sealed ${bytes};

UPDATE store SET version = 2;
