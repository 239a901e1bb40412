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
