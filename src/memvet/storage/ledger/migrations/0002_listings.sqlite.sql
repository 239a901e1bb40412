-- Listing by tag or as of a day may pass over every record, which must not mean reading each one's document.
CREATE INDEX records_listed ON records (seq, scope, kind, status, starts, valid_until, ended_at, tags);
