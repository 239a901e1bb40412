-- The tokens of each of a record's keywords, with a bar between one keyword and the next.
ALTER TABLE sketches ADD COLUMN keywords TEXT NOT NULL DEFAULT '';
