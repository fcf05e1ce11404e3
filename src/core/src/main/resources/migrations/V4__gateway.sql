-- One row for each tool that was called or switched. A call locks it while it is judged.
CREATE TABLE gateway_tools (name TEXT PRIMARY KEY, off_since BIGINT, alerted_at BIGINT);

-- The calls that were let through. One that is still running after alive_until has lost its node,
-- or the client that it was handed over to.
CREATE TABLE gateway_calls (
  n ${counter},
  id TEXT NOT NULL UNIQUE,
  task TEXT NOT NULL,
  root TEXT NOT NULL,
  tool TEXT NOT NULL,
  hash TEXT NOT NULL,
  state TEXT NOT NULL,
  started_at BIGINT NOT NULL,
  alive_until BIGINT NOT NULL,
  keep_until BIGINT NOT NULL,
  handed_over INTEGER NOT NULL DEFAULT 0,
  sealed ${bytes}
);
CREATE INDEX gateway_calls_by_tree ON gateway_calls (root, tool, hash);
CREATE INDEX gateway_calls_by_task ON gateway_calls (task, tool, n);
CREATE INDEX gateway_calls_by_time ON gateway_calls (tool, started_at);
CREATE INDEX gateway_calls_running ON gateway_calls (alive_until) WHERE state = 'running';
CREATE INDEX gateway_calls_kept ON gateway_calls (keep_until) WHERE sealed IS NOT NULL;

-- A keyed digest of the tool with each binding of the calling task.
CREATE TABLE gateway_call_bindings (
  call_id TEXT NOT NULL REFERENCES gateway_calls (id) ON DELETE CASCADE,
  digest TEXT NOT NULL,
  PRIMARY KEY (call_id, digest)
);
CREATE INDEX gateway_call_bindings_by_digest ON gateway_call_bindings (digest);

CREATE TABLE approvals (
  n ${counter},
  id TEXT NOT NULL UNIQUE,
  task TEXT NOT NULL,
  root TEXT NOT NULL,
  tool TEXT NOT NULL,
  hash TEXT NOT NULL,
  state TEXT NOT NULL,
  created_at BIGINT NOT NULL,
  expires_at BIGINT NOT NULL,
  decided_by TEXT,
  decided_at BIGINT,
  sealed ${bytes} NOT NULL
);
CREATE INDEX approvals_by_tree ON approvals (root, hash);
CREATE INDEX approvals_by_task ON approvals (task);
CREATE INDEX approvals_by_expiry ON approvals (expires_at);

-- What a server said of each tool when it was accepted, and what it says now if that differs.
CREATE TABLE tool_pins (
  server TEXT NOT NULL,
  tool TEXT NOT NULL,
  pinned TEXT,
  seen TEXT,
  PRIMARY KEY (server, tool)
);

UPDATE store SET version = 4;
