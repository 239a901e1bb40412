-- A record's file waits here as it will be written. Projects, pages and the index are rendered when due.
ALTER TABLE outbox ADD COLUMN path TEXT;
ALTER TABLE outbox ADD COLUMN content TEXT;
