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
CREATE TABLE profiles (
    seq BIGINT PRIMARY KEY,
    thread TEXT NOT NULL,
    subject TEXT NOT NULL,
    asks INTEGER NOT NULL,
    dated INTEGER NOT NULL,
    words TEXT NOT NULL,
    others TEXT NOT NULL
);

CREATE TABLE vectors (seq BIGINT PRIMARY KEY, model TEXT NOT NULL, vector BYTEA NOT NULL);
