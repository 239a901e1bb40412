-- What `learn` has done with each of the owner's messages, by id alone, and when it last ran or was suggested.
CREATE TABLE learning (scope TEXT NOT NULL, id TEXT NOT NULL, state TEXT NOT NULL, at TEXT NOT NULL, PRIMARY KEY (scope, id));
