-- Columns are what queries filter by; `doc` is the whole object as JSON.
-- Statements here run on every database; a file named NAME.DIALECT.sql runs on that one alone.

CREATE TABLE records (
    seq BIGINT PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    scope TEXT NOT NULL,
    kind TEXT NOT NULL,
    status TEXT NOT NULL,
    starts TEXT NOT NULL,
    valid_until TEXT,
    ended_at TEXT,
    digest TEXT NOT NULL,
    slot TEXT,
    supersedes TEXT,
    tags TEXT NOT NULL,
    doc TEXT NOT NULL
);
CREATE INDEX records_by_digest ON records (digest);
CREATE INDEX records_by_kind ON records (scope, kind, status, seq);
CREATE INDEX records_by_slot ON records (slot) WHERE slot IS NOT NULL;
CREATE INDEX records_by_predecessor ON records (supersedes) WHERE supersedes IS NOT NULL;
CREATE INDEX records_running_out ON records (valid_until, scope, kind, status) WHERE valid_until IS NOT NULL;
CREATE INDEX records_ending ON records (ended_at, scope, kind, status) WHERE ended_at IS NOT NULL;

-- Every write renews the index file's counts, which must not mean counting the store.
CREATE TABLE tallies (
    scope TEXT NOT NULL,
    kind TEXT NOT NULL,
    status TEXT NOT NULL,
    total BIGINT NOT NULL,
    PRIMARY KEY (scope, kind, status)
);

CREATE TABLE tombstones (id TEXT PRIMARY KEY, scope TEXT NOT NULL);

CREATE TABLE proposals (
    id TEXT PRIMARY KEY,
    scope TEXT NOT NULL,
    agent TEXT NOT NULL,
    type TEXT NOT NULL,
    created_at TEXT NOT NULL,
    pending BIGINT NOT NULL,
    doc TEXT NOT NULL
);
CREATE INDEX proposals_open ON proposals (created_at) WHERE pending > 0;

CREATE TABLE changes (
    id TEXT PRIMARY KEY,
    scope TEXT NOT NULL,
    proposal_id TEXT NOT NULL,
    position BIGINT NOT NULL,
    state TEXT NOT NULL,
    digest TEXT NOT NULL,
    target TEXT,
    doc TEXT NOT NULL
);
CREATE INDEX changes_by_proposal ON changes (proposal_id, position);
CREATE INDEX changes_by_digest ON changes (digest);
CREATE INDEX changes_by_target ON changes (target) WHERE target IS NOT NULL;

CREATE TABLE requests (
    scope TEXT NOT NULL,
    agent TEXT NOT NULL,
    id TEXT NOT NULL,
    doc TEXT NOT NULL,
    PRIMARY KEY (scope, agent, id)
);

CREATE TABLE pauses (scope TEXT NOT NULL, agent TEXT NOT NULL, at TEXT NOT NULL, PRIMARY KEY (scope, agent));

CREATE TABLE events (
    seq BIGINT PRIMARY KEY,
    scope TEXT NOT NULL,
    action TEXT NOT NULL,
    receipt TEXT UNIQUE,
    undone_by TEXT,
    doc TEXT NOT NULL
);

-- What a receipt changed: each thing as it was before, and a digest of how it was left.
CREATE TABLE touches (
    receipt TEXT NOT NULL,
    position BIGINT NOT NULL,
    scope TEXT NOT NULL,
    type TEXT NOT NULL,
    id TEXT NOT NULL,
    was TEXT,
    became TEXT NOT NULL,
    PRIMARY KEY (receipt, position)
);
CREATE INDEX touches_by_id ON touches (id);

CREATE TABLE messages (
    id TEXT PRIMARY KEY,
    scope TEXT NOT NULL,
    at TEXT NOT NULL,
    turn TEXT,
    cited INTEGER NOT NULL,
    squeezed TEXT NOT NULL,
    doc TEXT NOT NULL
);
CREATE INDEX messages_by_time ON messages (scope, at);
CREATE INDEX messages_expiring ON messages (at) WHERE cited = 0;
CREATE INDEX messages_by_turn ON messages (turn) WHERE turn IS NOT NULL;

CREATE TABLE projects (id TEXT PRIMARY KEY, folded_name TEXT NOT NULL UNIQUE, doc TEXT NOT NULL);
CREATE TABLE project_keys (key TEXT PRIMARY KEY, project_id TEXT NOT NULL);

-- Files that are committed but not yet written. `root` is a repository's, or empty for the home.
CREATE TABLE outbox (
    id TEXT NOT NULL,
    root TEXT NOT NULL,
    scope TEXT NOT NULL,
    moved_from TEXT,
    PRIMARY KEY (id, root)
);

-- The digest of every file that memvet wrote or the owner decided on. Any other content is an edit.
CREATE TABLE versions (digest TEXT PRIMARY KEY, id TEXT NOT NULL, scope TEXT NOT NULL, state TEXT NOT NULL);

-- Files found unedited, so that the next scan need not read them.
CREATE TABLE stamps (path TEXT PRIMARY KEY, stamp TEXT NOT NULL, id TEXT NOT NULL);
