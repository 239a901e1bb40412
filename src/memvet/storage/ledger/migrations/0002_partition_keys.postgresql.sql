-- A table can be partitioned by project only if each of its keys holds the scope.
-- Ids and numbers stay unique across projects all the same: they are given out under the write lock.
ALTER TABLE records DROP CONSTRAINT records_pkey, ADD PRIMARY KEY (seq, scope);
ALTER TABLE records DROP CONSTRAINT records_id_key, ADD UNIQUE (id, scope);
ALTER TABLE sketches DROP CONSTRAINT sketches_pkey, ADD PRIMARY KEY (seq, scope);
ALTER TABLE tombstones DROP CONSTRAINT tombstones_pkey, ADD PRIMARY KEY (id, scope);
ALTER TABLE proposals DROP CONSTRAINT proposals_pkey, ADD PRIMARY KEY (id, scope);
ALTER TABLE changes DROP CONSTRAINT changes_pkey, ADD PRIMARY KEY (id, scope);
ALTER TABLE events DROP CONSTRAINT events_pkey, ADD PRIMARY KEY (seq, scope);
ALTER TABLE events DROP CONSTRAINT events_receipt_key, ADD UNIQUE (receipt, scope);
ALTER TABLE touches DROP CONSTRAINT touches_pkey, ADD PRIMARY KEY (receipt, position, scope);

CREATE INDEX events_by_scope ON events (scope, seq);
