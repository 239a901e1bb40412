-- Few records cite another, and they are all read whenever one ends.
CREATE INDEX records_citing ON records (seq) WHERE replace(doc, '{"type":"record"', '') <> doc;
