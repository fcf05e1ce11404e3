-- A task and its sub-tasks form a tree. ancestors lists ids with spaces between them, root first.
ALTER TABLE tasks ADD COLUMN root TEXT;
ALTER TABLE tasks ADD COLUMN ancestors TEXT;
UPDATE tasks SET root = id;
CREATE INDEX tasks_by_root ON tasks (root);

-- tool is the one whose result this is. suppliers holds the ids of those that the text names, as JSON.
ALTER TABLE documents ADD COLUMN tool TEXT;
ALTER TABLE documents ADD COLUMN suppliers TEXT;

-- What each task was given. document is empty for a listing, and for a tool's result without one.
-- tool is set if the result was confidential. shared is 0 if it counts only for the task and its own sub-tasks.
CREATE TABLE task_reads (
  root TEXT NOT NULL,
  task TEXT NOT NULL,
  document TEXT NOT NULL,
  tool TEXT NOT NULL,
  shared INTEGER NOT NULL,
  PRIMARY KEY (root, task, document, tool)
);

-- Keyed digests of the values in tools' structured results.
CREATE TABLE tool_values (
  root TEXT NOT NULL,
  digest BIGINT NOT NULL,
  tool TEXT NOT NULL,
  PRIMARY KEY (root, digest, tool)
);

-- Keyed digests of the values that agents wrote to tools, with the document that each came from, if any.
-- They outlast that document, as the value does in the tool.
CREATE TABLE written_values (
  digest BIGINT NOT NULL,
  document TEXT NOT NULL,
  PRIMARY KEY (digest, document)
);

UPDATE store SET version = 3;
