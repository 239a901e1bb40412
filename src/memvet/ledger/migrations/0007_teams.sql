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

ALTER TABLE profiles ADD COLUMN scope TEXT NOT NULL DEFAULT '';
UPDATE profiles SET scope = (SELECT scope FROM records r WHERE r.seq = profiles.seq);
