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
    doc TEXT NOT NULL,
    actor TEXT NOT NULL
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
-- A record's file waits here as it will be written; projects, pages and the index are rendered when due.
CREATE TABLE outbox (
    id TEXT NOT NULL,
    root TEXT NOT NULL,
    scope TEXT NOT NULL,
    moved_from TEXT,
    path TEXT,
    content TEXT,
    PRIMARY KEY (id, root)
);

-- The digest of every file that memvet wrote or the owner decided on. Any other content is an edit.
CREATE TABLE versions (digest TEXT PRIMARY KEY, id TEXT NOT NULL, scope TEXT NOT NULL, state TEXT NOT NULL);

-- Files found unedited, so that the next scan need not read them.
CREATE TABLE stamps (path TEXT PRIMARY KEY, stamp TEXT NOT NULL, id TEXT NOT NULL);

-- Search

-- Where a token occurs in one block of consecutive records: a character of `places` and one of `weights`
-- for each record. The scope comes first, so that a search never reads what its reader cannot see.
CREATE TABLE postings (
    scope TEXT NOT NULL,
    token TEXT NOT NULL,
    block BIGINT NOT NULL,
    places TEXT NOT NULL,
    weights TEXT NOT NULL,
    PRIMARY KEY (scope, token, block)
);

-- What ranking needs to know of a record. `words` and `others` list all its postings, so that it is
-- erased exactly even if the stemmer has changed since.
CREATE TABLE sketches (
    seq BIGINT PRIMARY KEY,
    thread TEXT NOT NULL,
    subject TEXT NOT NULL,
    asks INTEGER NOT NULL,
    dated INTEGER NOT NULL,
    words TEXT NOT NULL,
    others TEXT NOT NULL,
    scope TEXT NOT NULL
);

CREATE TABLE vectors (seq BIGINT PRIMARY KEY, model TEXT NOT NULL, vector BYTEA NOT NULL);

-- Hooks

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

-- People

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

-- Pages are the files that list many records, one to a line: the profile and the topics.

-- Which lines a page had when it was given a stamp. An editor's old copy is read against its own stamp.
CREATE TABLE page_stamps (
    page TEXT NOT NULL,
    stamp TEXT NOT NULL,
    seq BIGINT NOT NULL,
    listed TEXT NOT NULL,
    PRIMARY KEY (page, stamp)
);

-- Edits that the owner has decided on, until the page is written again.
CREATE TABLE page_decisions (page TEXT NOT NULL, digest TEXT NOT NULL, id TEXT NOT NULL, PRIMARY KEY (page, digest));

-- A page without its records' text: as it last stood with no edit waiting, or before a receipt replaced it.
CREATE TABLE page_outlines (
    page TEXT NOT NULL,
    receipt TEXT NOT NULL,
    outline TEXT NOT NULL,
    PRIMARY KEY (page, receipt)
);

CREATE TABLE page_records (id TEXT PRIMARY KEY, page TEXT NOT NULL, seq BIGINT NOT NULL);
CREATE INDEX page_records_by_page ON page_records (page, seq);

-- A team's server

CREATE TABLE tokens (
    id TEXT PRIMARY KEY,
    digest TEXT NOT NULL UNIQUE,
    member TEXT NOT NULL,
    access TEXT NOT NULL,
    projects TEXT NOT NULL,
    created_at TEXT NOT NULL,
    revoked_at TEXT
);

CREATE TABLE sessions (digest TEXT PRIMARY KEY, token_id TEXT NOT NULL, ends_at TEXT NOT NULL);
