-- What hooks keep from one event to the next: ids and counts, never text.
CREATE TABLE conversations (
    agent TEXT NOT NULL,
    id TEXT NOT NULL,
    at TEXT NOT NULL,
    doc TEXT NOT NULL,
    PRIMARY KEY (agent, id)
);
CREATE INDEX conversations_by_time ON conversations (agent, at);

-- The turn in which a hook saw a call of one of memvet's tools. A turn is also filed under its own id.
CREATE TABLE calls (id TEXT PRIMARY KEY, at TEXT NOT NULL, turn TEXT NOT NULL, transcript TEXT NOT NULL);
