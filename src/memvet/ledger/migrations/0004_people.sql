-- A person is the sum of their records, which are read whenever a text might name one.
CREATE INDEX records_of_people ON records (seq) WHERE kind IN ('person', 'alias');
CREATE INDEX proposals_of_people ON proposals (created_at) WHERE type = 'person';

-- Ids only: the words stay in the messages.
CREATE TABLE deferrals (
    id TEXT PRIMARY KEY,
    created_at TEXT NOT NULL,
    doc TEXT NOT NULL
);

-- No agent, no time and no person: an abstention is a code and nothing more.
CREATE TABLE abstentions (code TEXT PRIMARY KEY, total BIGINT NOT NULL);
