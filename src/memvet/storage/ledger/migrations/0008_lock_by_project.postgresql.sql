-- Projects write at the same time, so what is unique across them can no longer rest on one lock.
CREATE SEQUENCE records_numbers;
SELECT setval('records_numbers', coalesce(max(seq), 0) + 1, false) FROM records;
CREATE SEQUENCE events_numbers;
SELECT setval('events_numbers', coalesce(max(seq), 0) + 1, false) FROM events;

-- Imports keep their ids, so two may bring the same one. It is a table apart, so that `records` can be partitioned.
CREATE TABLE record_ids (id TEXT PRIMARY KEY);
INSERT INTO record_ids SELECT id FROM records;
CREATE FUNCTION keep_record_ids() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    IF TG_OP = 'INSERT' THEN INSERT INTO record_ids VALUES (NEW.id); ELSE
    DELETE FROM record_ids WHERE id = OLD.id; END IF; RETURN NULL; END $$;
CREATE TRIGGER keep_record_ids AFTER INSERT OR DELETE ON records FOR EACH ROW EXECUTE FUNCTION keep_record_ids();
