-- The records that quote a file, or were imported from one, are all read to find those that are stale.
CREATE INDEX records_quoting ON records (seq) WHERE replace(doc, '{"type":"file","quote":', '') <> doc;
CREATE INDEX records_pinned ON records (seq) WHERE replace(doc, '"digest":"entry:', '') <> doc;
