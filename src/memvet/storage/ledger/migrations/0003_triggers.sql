-- The commands and paths of records that may hold, so that a tool call need not read the records.
-- On a member's machine, a team's are kept here too, under `team:` and the project's scope.
CREATE TABLE triggers (id TEXT NOT NULL, scope TEXT NOT NULL, type TEXT NOT NULL, pattern TEXT NOT NULL);
CREATE INDEX triggers_by_id ON triggers (id);

-- How often a record's triggers have fired, and never on what.
CREATE TABLE firings (id TEXT NOT NULL, scope TEXT NOT NULL, total BIGINT NOT NULL, at TEXT NOT NULL, PRIMARY KEY (id, scope));
