-- A team's database, as `pg_dump --inserts` gives it, less its schema's name.
CREATE TABLE abstentions (
    code text NOT NULL COLLATE pg_catalog."C",
    total bigint NOT NULL
);
CREATE TABLE calls (
    id text NOT NULL COLLATE pg_catalog."C",
    at text NOT NULL COLLATE pg_catalog."C",
    turn text NOT NULL COLLATE pg_catalog."C",
    transcript text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE changes (
    id text NOT NULL COLLATE pg_catalog."C",
    scope text NOT NULL COLLATE pg_catalog."C",
    proposal_id text NOT NULL COLLATE pg_catalog."C",
    "position" bigint NOT NULL,
    state text NOT NULL COLLATE pg_catalog."C",
    digest text NOT NULL COLLATE pg_catalog."C",
    target text COLLATE pg_catalog."C",
    doc text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE conversations (
    agent text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    at text NOT NULL COLLATE pg_catalog."C",
    doc text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE deferrals (
    id text NOT NULL COLLATE pg_catalog."C",
    created_at text NOT NULL COLLATE pg_catalog."C",
    doc text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE events (
    seq bigint NOT NULL,
    scope text NOT NULL COLLATE pg_catalog."C",
    action text NOT NULL COLLATE pg_catalog."C",
    receipt text COLLATE pg_catalog."C",
    undone_by text COLLATE pg_catalog."C",
    doc text NOT NULL COLLATE pg_catalog."C",
    actor text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE messages (
    id text NOT NULL COLLATE pg_catalog."C",
    scope text NOT NULL COLLATE pg_catalog."C",
    at text NOT NULL COLLATE pg_catalog."C",
    turn text COLLATE pg_catalog."C",
    cited integer NOT NULL,
    squeezed text NOT NULL COLLATE pg_catalog."C",
    doc text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE migrations (
    name text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE outbox (
    id text NOT NULL COLLATE pg_catalog."C",
    root text NOT NULL COLLATE pg_catalog."C",
    scope text NOT NULL COLLATE pg_catalog."C",
    moved_from text COLLATE pg_catalog."C",
    path text COLLATE pg_catalog."C",
    content text COLLATE pg_catalog."C"
);
CREATE TABLE page_decisions (
    page text NOT NULL COLLATE pg_catalog."C",
    digest text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE page_outlines (
    page text NOT NULL COLLATE pg_catalog."C",
    receipt text NOT NULL COLLATE pg_catalog."C",
    outline text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE page_records (
    id text NOT NULL COLLATE pg_catalog."C",
    page text NOT NULL COLLATE pg_catalog."C",
    seq bigint NOT NULL
);
CREATE TABLE page_stamps (
    page text NOT NULL COLLATE pg_catalog."C",
    stamp text NOT NULL COLLATE pg_catalog."C",
    seq bigint NOT NULL,
    listed text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE pauses (
    scope text NOT NULL COLLATE pg_catalog."C",
    agent text NOT NULL COLLATE pg_catalog."C",
    at text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE postings (
    scope text NOT NULL COLLATE pg_catalog."C",
    token text NOT NULL COLLATE pg_catalog."C",
    block bigint NOT NULL,
    places text NOT NULL COLLATE pg_catalog."C",
    weights text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE project_keys (
    key text NOT NULL COLLATE pg_catalog."C",
    project_id text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE projects (
    id text NOT NULL COLLATE pg_catalog."C",
    folded_name text NOT NULL COLLATE pg_catalog."C",
    doc text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE proposals (
    id text NOT NULL COLLATE pg_catalog."C",
    scope text NOT NULL COLLATE pg_catalog."C",
    agent text NOT NULL COLLATE pg_catalog."C",
    type text NOT NULL COLLATE pg_catalog."C",
    created_at text NOT NULL COLLATE pg_catalog."C",
    pending bigint NOT NULL,
    doc text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE records (
    seq bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    scope text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    status text NOT NULL COLLATE pg_catalog."C",
    starts text NOT NULL COLLATE pg_catalog."C",
    valid_until text COLLATE pg_catalog."C",
    ended_at text COLLATE pg_catalog."C",
    digest text NOT NULL COLLATE pg_catalog."C",
    slot text COLLATE pg_catalog."C",
    supersedes text COLLATE pg_catalog."C",
    tags text NOT NULL COLLATE pg_catalog."C",
    doc text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE requests (
    scope text NOT NULL COLLATE pg_catalog."C",
    agent text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    doc text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE sessions (
    digest text NOT NULL COLLATE pg_catalog."C",
    token_id text NOT NULL COLLATE pg_catalog."C",
    ends_at text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE sketches (
    seq bigint NOT NULL,
    thread text NOT NULL COLLATE pg_catalog."C",
    subject text NOT NULL COLLATE pg_catalog."C",
    asks integer NOT NULL,
    dated integer NOT NULL,
    words text NOT NULL COLLATE pg_catalog."C",
    others text NOT NULL COLLATE pg_catalog."C",
    scope text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE stamps (
    path text NOT NULL COLLATE pg_catalog."C",
    stamp text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE tallies (
    scope text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    status text NOT NULL COLLATE pg_catalog."C",
    total bigint NOT NULL
);
CREATE TABLE tokens (
    id text NOT NULL COLLATE pg_catalog."C",
    digest text NOT NULL COLLATE pg_catalog."C",
    member text NOT NULL COLLATE pg_catalog."C",
    access text NOT NULL COLLATE pg_catalog."C",
    projects text NOT NULL COLLATE pg_catalog."C",
    created_at text NOT NULL COLLATE pg_catalog."C",
    revoked_at text COLLATE pg_catalog."C"
);
CREATE TABLE tombstones (
    id text NOT NULL COLLATE pg_catalog."C",
    scope text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE touches (
    receipt text NOT NULL COLLATE pg_catalog."C",
    "position" bigint NOT NULL,
    scope text NOT NULL COLLATE pg_catalog."C",
    type text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    was text COLLATE pg_catalog."C",
    became text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE vectors (
    seq bigint NOT NULL,
    model text NOT NULL COLLATE pg_catalog."C",
    vector bytea NOT NULL
);
CREATE TABLE versions (
    digest text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    scope text NOT NULL COLLATE pg_catalog."C",
    state text NOT NULL COLLATE pg_catalog."C"
);
INSERT INTO changes VALUES ('f7cf8a4f1b33', 'project:atlas0', 'd878f586de2c', 0, 'accepted', '85f047db15300d205f8bf18ba6bd9270', NULL, '{"id":"f7cf8a4f1b33","proposal_id":"d878f586de2c","action":"add","draft":{"text":"Prices include tax","kind":"note","scope":"project:atlas0","status":"active","proposed_by":"agent@root","write_reason":"Drafting a quote needs it","score":8.0,"source":[{"type":"relayed","quote":"Prices include tax","basis":"reported_fact"}]},"state":"accepted","record_id":"bd2b406bbfc6"}');
INSERT INTO changes VALUES ('beec003e07e7', 'project:atlas0', 'dffb8fbe206b', 0, 'pending', '22ffa13a3f85bc4df54029b38ea1a5fd', NULL, '{"id":"beec003e07e7","proposal_id":"dffb8fbe206b","action":"add","draft":{"text":"Tenders close at noon","kind":"note","scope":"project:atlas0","status":"active","proposed_by":"agent@root","write_reason":"Drafting a quote needs it","score":8.0,"source":[{"type":"relayed","quote":"Tenders close at noon","basis":"reported_fact"}]},"state":"pending"}');
INSERT INTO events VALUES (1, 'project:atlas0', 'remember', 'ec8cff564bc0', NULL, '{"at":"2026-12-25T20:38:49.247708Z","actor":"root","action":"remember","scope":"project:atlas0","receipt":"ec8cff564bc0","records":["bf5f69437650"]}', 'root');
INSERT INTO events VALUES (2, 'project:atlas0', 'remember', 'ee097c123ff8', NULL, '{"at":"2026-12-25T20:38:49.730702Z","actor":"root","action":"remember","scope":"project:atlas0","receipt":"ee097c123ff8","records":["f66a3553d1fd","bf5f69437650"]}', 'root');
INSERT INTO events VALUES (3, 'project:atlas0', 'remember', 'c36aadd8e56a', NULL, '{"at":"2026-12-25T20:38:49.995612Z","actor":"root","action":"remember","scope":"project:atlas0","receipt":"c36aadd8e56a","records":["fda939d1d491"]}', 'root');
INSERT INTO events VALUES (4, 'project:atlas0', 'propose', NULL, NULL, '{"at":"2026-12-25T20:38:50.091669Z","actor":"agent@root","action":"propose","scope":"project:atlas0","details":{"card":"d878f586de2c","type":"proposal","changes":1}}', 'agent@root');
INSERT INTO events VALUES (5, 'project:atlas0', 'accept', 'a5e5323ab228', NULL, '{"at":"2026-12-25T20:38:50.295152Z","actor":"root","action":"accept","scope":"project:atlas0","receipt":"a5e5323ab228","records":["bd2b406bbfc6"]}', 'root');
INSERT INTO events VALUES (6, 'project:atlas0', 'propose', NULL, NULL, '{"at":"2026-12-25T20:38:50.504472Z","actor":"agent@root","action":"propose","scope":"project:atlas0","details":{"card":"dffb8fbe206b","type":"proposal","changes":1}}', 'agent@root');
INSERT INTO events VALUES (7, 'project:borealis0', 'remember', 'dd7f2489487f', NULL, '{"at":"2026-12-25T20:38:50.635824Z","actor":"root","action":"remember","scope":"project:borealis0","receipt":"dd7f2489487f","records":["ab0c7982c98b"]}', 'root');
INSERT INTO events VALUES (8, 'project:atlas0', 'remember', 'fc47e6995ca1', NULL, '{"at":"2026-12-25T20:38:50.847330Z","actor":"root","action":"remember","scope":"project:atlas0","receipt":"fc47e6995ca1","records":["f5fdb79536d7"]}', 'root');
INSERT INTO events VALUES (9, 'project:atlas0', 'retire', 'cef7df097f7b', NULL, '{"at":"2026-12-25T20:38:51.013376Z","actor":"root","action":"retire","scope":"project:atlas0","receipt":"cef7df097f7b","records":["f5fdb79536d7"]}', 'root');
INSERT INTO migrations VALUES ('0001_format_1');
INSERT INTO migrations VALUES ('0002_partition_keys.postgresql');
INSERT INTO postings VALUES ('project:atlas0', '14', 0, 'ā', 'G');
INSERT INTO postings VALUES ('project:atlas0', '7', 0, 'Ă', 'G');
INSERT INTO postings VALUES ('project:atlas0', 'day', 0, 'āĂ', 'GG');
INSERT INTO postings VALUES ('project:atlas0', 'quot', 0, 'āĂ', 'OO');
INSERT INTO postings VALUES ('project:atlas0', 'standard', 0, 'āĂ', 'GG');
INSERT INTO postings VALUES ('project:atlas0', 'valid', 0, 'āĂ', 'OO');
INSERT INTO postings VALUES ('project:atlas0', '份', 0, 'ă', 'H');
INSERT INTO postings VALUES ('project:atlas0', '備', 0, 'ă', 'H');
INSERT INTO postings VALUES ('project:atlas0', '備份', 0, 'ă', 'H');
INSERT INTO postings VALUES ('project:atlas0', '專', 0, 'ă', 'H');
INSERT INTO postings VALUES ('project:atlas0', '專案', 0, 'ă', 'H');
INSERT INTO postings VALUES ('project:atlas0', '案', 0, 'ă', 'O');
INSERT INTO postings VALUES ('project:atlas0', '案檔', 0, 'ă', 'H');
INSERT INTO postings VALUES ('project:atlas0', '案每', 0, 'ă', 'H');
INSERT INTO postings VALUES ('project:atlas0', '檔', 0, 'ă', 'H');
INSERT INTO postings VALUES ('project:atlas0', '檔案', 0, 'ă', 'H');
INSERT INTO postings VALUES ('project:atlas0', '每', 0, 'ă', 'H');
INSERT INTO postings VALUES ('project:atlas0', '每週', 0, 'ă', 'H');
INSERT INTO postings VALUES ('project:atlas0', '週', 0, 'ă', 'H');
INSERT INTO postings VALUES ('project:atlas0', '週備', 0, 'ă', 'H');
INSERT INTO postings VALUES ('project:atlas0', 'includ', 0, 'Ą', 'H');
INSERT INTO postings VALUES ('project:atlas0', 'price', 0, 'Ą', 'H');
INSERT INTO postings VALUES ('project:atlas0', 'tax', 0, 'Ą', 'H');
INSERT INTO postings VALUES ('project:borealis0', '3', 0, 'ą', 'G');
INSERT INTO postings VALUES ('project:borealis0', '@2026-12', 0, 'ą', 'D');
INSERT INTO postings VALUES ('project:borealis0', '@2026-12-25', 0, 'ą', 'D');
INSERT INTO postings VALUES ('project:borealis0', 'boreali', 0, 'ą', 'G');
INSERT INTO postings VALUES ('project:borealis0', 'day', 0, 'ą', 'G');
INSERT INTO postings VALUES ('project:borealis0', 'quot', 0, 'ą', 'G');
INSERT INTO postings VALUES ('project:borealis0', 'valid', 0, 'ą', 'G');
INSERT INTO postings VALUES ('project:atlas0', '5', 0, 'Ć', 'H');
INSERT INTO postings VALUES ('project:atlas0', '@2026-12', 0, 'āĂăĄĆ', 'DDDDD');
INSERT INTO postings VALUES ('project:atlas0', '@2026-12-25', 0, 'āĂăĄĆ', 'DDDDD');
INSERT INTO postings VALUES ('project:atlas0', 'discount', 0, 'Ć', 'H');
INSERT INTO postings VALUES ('project:atlas0', 'winter', 0, 'Ć', 'H');
INSERT INTO projects VALUES ('a2c91f83a7c6', 'atlas0', '{"id":"a2c91f83a7c6","name":"atlas0"}');
INSERT INTO projects VALUES ('ca89a0ade8de', 'borealis0', '{"id":"ca89a0ade8de","name":"borealis0"}');
INSERT INTO proposals VALUES ('d878f586de2c', 'project:atlas0', 'agent@root', 'proposal', '2026-12-25T20:38:50.091669Z', 0, '{"id":"d878f586de2c","agent":"agent@root","scope":"project:atlas0","created_at":"2026-12-25T20:38:50.091669Z","type":"proposal","pending":0}');
INSERT INTO proposals VALUES ('dffb8fbe206b', 'project:atlas0', 'agent@root', 'proposal', '2026-12-25T20:38:50.504472Z', 1, '{"id":"dffb8fbe206b","agent":"agent@root","scope":"project:atlas0","created_at":"2026-12-25T20:38:50.504472Z","type":"proposal","pending":0}');
INSERT INTO records VALUES (2, 'f66a3553d1fd', 'project:atlas0', 'rule', 'active', '2026-10-01', NULL, NULL, 'd0cd7b700eadbdae2cb54af8f3fe2bad', '9b3ed1d23d017faaeb6bb8bbd2b81c8d', 'bf5f69437650', '', '{"id":"f66a3553d1fd","text":"Standard quotes are valid for 7 days","kind":"rule","scope":"project:atlas0","status":"active","key":"quote validity","created_at":"2026-12-25T20:38:49.730703Z","verified_at":"2026-12-25T20:38:49.767352Z","valid_from":"2026-10-01","accepted_by":"root","accepted_at":"2026-12-25T20:38:49.730703Z","supersedes":"bf5f69437650","source":[{"type":"owner","basis":"reported_fact","verified":true}]}');
INSERT INTO records VALUES (1, 'bf5f69437650', 'project:atlas0', 'rule', 'superseded', '2026-01-01', NULL, '2026-10-01', '12201f82980362236593aa8c6862f70a', '9b3ed1d23d017faaeb6bb8bbd2b81c8d', NULL, '', '{"id":"bf5f69437650","text":"Standard quotes are valid for 14 days","kind":"rule","scope":"project:atlas0","status":"superseded","key":"quote validity","created_at":"2026-12-25T20:38:49.247709Z","verified_at":"2026-12-25T20:38:49.248124Z","valid_from":"2026-01-01","accepted_by":"root","accepted_at":"2026-12-25T20:38:49.247709Z","superseded_by":"f66a3553d1fd","ended_at":"2026-10-01","source":[{"type":"owner","basis":"reported_fact","verified":true}]}');
INSERT INTO records VALUES (3, 'fda939d1d491', 'project:atlas0', 'note', 'active', '2026-12-25T20:38:49.995613Z', NULL, NULL, '6f05eaed906313a831f191b978f134cb', NULL, NULL, '', '{"id":"fda939d1d491","text":"專案檔案每週備份","kind":"note","scope":"project:atlas0","status":"active","created_at":"2026-12-25T20:38:49.995613Z","verified_at":"2026-12-25T20:38:49.995856Z","accepted_by":"root","accepted_at":"2026-12-25T20:38:49.995613Z","source":[{"type":"owner","basis":"reported_fact","verified":true}]}');
INSERT INTO records VALUES (4, 'bd2b406bbfc6', 'project:atlas0', 'note', 'active', '2026-12-25T20:38:50.295153Z', NULL, NULL, '85f047db15300d205f8bf18ba6bd9270', NULL, NULL, '', '{"id":"bd2b406bbfc6","text":"Prices include tax","kind":"note","scope":"project:atlas0","status":"active","created_at":"2026-12-25T20:38:50.295153Z","proposed_by":"agent@root","accepted_by":"root","accepted_at":"2026-12-25T20:38:50.295153Z","write_reason":"Drafting a quote needs it","score":8.0,"source":[{"type":"relayed","quote":"Prices include tax","basis":"reported_fact"}]}');
INSERT INTO records VALUES (5, 'ab0c7982c98b', 'project:borealis0', 'note', 'active', '2026-12-25T20:38:50.635825Z', NULL, NULL, 'd3a91dd6e6c639b0e10c32d9bdc43de4', NULL, NULL, '', '{"id":"ab0c7982c98b","text":"Borealis quotes are valid for 3 days","kind":"note","scope":"project:borealis0","status":"active","created_at":"2026-12-25T20:38:50.635825Z","verified_at":"2026-12-25T20:38:50.636051Z","accepted_by":"root","accepted_at":"2026-12-25T20:38:50.635825Z","source":[{"type":"owner","basis":"reported_fact","verified":true}]}');
INSERT INTO records VALUES (6, 'f5fdb79536d7', 'project:atlas0', 'note', 'archived', '2026-12-25T20:38:50.847331Z', NULL, '2026-12-25T20:38:51.013376Z', '36c382b324afcc49db5e62b8d0a8e5dc', NULL, NULL, '', '{"id":"f5fdb79536d7","text":"The winter discount is 5%","kind":"note","scope":"project:atlas0","status":"archived","created_at":"2026-12-25T20:38:50.847331Z","verified_at":"2026-12-25T20:38:50.852992Z","accepted_by":"root","accepted_at":"2026-12-25T20:38:50.847331Z","ended_at":"2026-12-25T20:38:51.013376Z","source":[{"type":"owner","basis":"reported_fact","verified":true}]}');
INSERT INTO sketches VALUES (1, '', '', 0, 0, 'standard quot valid 14 day quot valid', '@2026-12-25 @2026-12', 'project:atlas0');
INSERT INTO sketches VALUES (2, '', '', 0, 0, 'standard quot valid 7 day quot valid', '@2026-12-25 @2026-12', 'project:atlas0');
INSERT INTO sketches VALUES (3, '', '', 0, 0, '專案 案檔 檔案 案每 每週 週備 備份', '案 週 份 檔 備 每 專 @2026-12-25 @2026-12', 'project:atlas0');
INSERT INTO sketches VALUES (4, '', '', 0, 0, 'price includ tax', '@2026-12-25 @2026-12', 'project:atlas0');
INSERT INTO sketches VALUES (5, '', '', 0, 0, 'boreali quot valid 3 day', '@2026-12-25 @2026-12', 'project:borealis0');
INSERT INTO sketches VALUES (6, '', '', 0, 0, 'winter discount 5', '@2026-12-25 @2026-12', 'project:atlas0');
INSERT INTO tallies VALUES ('project:atlas0', 'rule', 'active', 1);
INSERT INTO tallies VALUES ('project:atlas0', 'rule', 'superseded', 1);
INSERT INTO tallies VALUES ('project:borealis0', 'note', 'active', 1);
INSERT INTO tallies VALUES ('project:atlas0', 'note', 'active', 2);
INSERT INTO tallies VALUES ('project:atlas0', 'note', 'archived', 1);
INSERT INTO tokens VALUES ('ed374c00ae2e', '2c78ac3ac94de60dd803c95da81bdcd40a6a117afc8201d28fcf3923477f851b', 'root', 'admin', '["atlas0", "borealis0"]', '2026-12-25T20:38:39.883676Z', NULL);
INSERT INTO touches VALUES ('ec8cff564bc0', 0, 'project:atlas0', 'record', 'bf5f69437650', NULL, 'e9f5892130f6a91fa788fd17a2ba4991');
INSERT INTO touches VALUES ('ee097c123ff8', 0, 'project:atlas0', 'record', 'f66a3553d1fd', NULL, 'e28e7c52b93f02d34bc321cc1b237e3a');
INSERT INTO touches VALUES ('ee097c123ff8', 1, 'project:atlas0', 'record', 'bf5f69437650', '{"id":"bf5f69437650","text":"Standard quotes are valid for 14 days","kind":"rule","scope":"project:atlas0","status":"active","key":"quote validity","created_at":"2026-12-25T20:38:49.247709Z","verified_at":"2026-12-25T20:38:49.248124Z","valid_from":"2026-01-01","accepted_by":"root","accepted_at":"2026-12-25T20:38:49.247709Z","source":[{"type":"owner","basis":"reported_fact","verified":true}]}', '75a6f236e72f52a723ace338ad6ac102');
INSERT INTO touches VALUES ('c36aadd8e56a', 0, 'project:atlas0', 'record', 'fda939d1d491', NULL, '40f938663bd02180388384b433294c95');
INSERT INTO touches VALUES ('a5e5323ab228', 0, 'project:atlas0', 'record', 'bd2b406bbfc6', NULL, '9486ef5517dceed1b253d87f64ce5e4d');
INSERT INTO touches VALUES ('a5e5323ab228', 1, 'project:atlas0', 'change', 'f7cf8a4f1b33', '{"id":"f7cf8a4f1b33","proposal_id":"d878f586de2c","action":"add","draft":{"text":"Prices include tax","kind":"note","scope":"project:atlas0","status":"active","proposed_by":"agent@root","write_reason":"Drafting a quote needs it","score":8.0,"source":[{"type":"relayed","quote":"Prices include tax","basis":"reported_fact"}]},"state":"pending"}', '8d5c0f0f412e7e26399979371894b5b5');
INSERT INTO touches VALUES ('dd7f2489487f', 0, 'project:borealis0', 'record', 'ab0c7982c98b', NULL, 'd8088120e5e3b8568c88800febe6b335');
INSERT INTO touches VALUES ('fc47e6995ca1', 0, 'project:atlas0', 'record', 'f5fdb79536d7', NULL, 'f2c3cb9ebc49f30a034bbb8694c3c96c');
INSERT INTO touches VALUES ('cef7df097f7b', 0, 'project:atlas0', 'record', 'f5fdb79536d7', '{"id":"f5fdb79536d7","text":"The winter discount is 5%","kind":"note","scope":"project:atlas0","status":"active","created_at":"2026-12-25T20:38:50.847331Z","verified_at":"2026-12-25T20:38:50.852992Z","accepted_by":"root","accepted_at":"2026-12-25T20:38:50.847331Z","source":[{"type":"owner","basis":"reported_fact","verified":true}]}', '4c97a3ce6e4635e3b9a5a28856d2d28d');
ALTER TABLE ONLY abstentions
    ADD CONSTRAINT abstentions_pkey PRIMARY KEY (code);
ALTER TABLE ONLY calls
    ADD CONSTRAINT calls_pkey PRIMARY KEY (id);
ALTER TABLE ONLY changes
    ADD CONSTRAINT changes_pkey PRIMARY KEY (id, scope);
ALTER TABLE ONLY conversations
    ADD CONSTRAINT conversations_pkey PRIMARY KEY (agent, id);
ALTER TABLE ONLY deferrals
    ADD CONSTRAINT deferrals_pkey PRIMARY KEY (id);
ALTER TABLE ONLY events
    ADD CONSTRAINT events_pkey PRIMARY KEY (seq, scope);
ALTER TABLE ONLY events
    ADD CONSTRAINT events_receipt_scope_key UNIQUE (receipt, scope);
ALTER TABLE ONLY messages
    ADD CONSTRAINT messages_pkey PRIMARY KEY (id);
ALTER TABLE ONLY migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (name);
ALTER TABLE ONLY outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (id, root);
ALTER TABLE ONLY page_decisions
    ADD CONSTRAINT page_decisions_pkey PRIMARY KEY (page, digest);
ALTER TABLE ONLY page_outlines
    ADD CONSTRAINT page_outlines_pkey PRIMARY KEY (page, receipt);
ALTER TABLE ONLY page_records
    ADD CONSTRAINT page_records_pkey PRIMARY KEY (id);
ALTER TABLE ONLY page_stamps
    ADD CONSTRAINT page_stamps_pkey PRIMARY KEY (page, stamp);
ALTER TABLE ONLY pauses
    ADD CONSTRAINT pauses_pkey PRIMARY KEY (scope, agent);
ALTER TABLE ONLY postings
    ADD CONSTRAINT postings_pkey PRIMARY KEY (scope, token, block);
ALTER TABLE ONLY project_keys
    ADD CONSTRAINT project_keys_pkey PRIMARY KEY (key);
ALTER TABLE ONLY projects
    ADD CONSTRAINT projects_folded_name_key UNIQUE (folded_name);
ALTER TABLE ONLY projects
    ADD CONSTRAINT projects_pkey PRIMARY KEY (id);
ALTER TABLE ONLY proposals
    ADD CONSTRAINT proposals_pkey PRIMARY KEY (id, scope);
ALTER TABLE ONLY records
    ADD CONSTRAINT records_id_scope_key UNIQUE (id, scope);
ALTER TABLE ONLY records
    ADD CONSTRAINT records_pkey PRIMARY KEY (seq, scope);
ALTER TABLE ONLY requests
    ADD CONSTRAINT requests_pkey PRIMARY KEY (scope, agent, id);
ALTER TABLE ONLY sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (digest);
ALTER TABLE ONLY sketches
    ADD CONSTRAINT sketches_pkey PRIMARY KEY (seq, scope);
ALTER TABLE ONLY stamps
    ADD CONSTRAINT stamps_pkey PRIMARY KEY (path);
ALTER TABLE ONLY tallies
    ADD CONSTRAINT tallies_pkey PRIMARY KEY (scope, kind, status);
ALTER TABLE ONLY tokens
    ADD CONSTRAINT tokens_digest_key UNIQUE (digest);
ALTER TABLE ONLY tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (id);
ALTER TABLE ONLY tombstones
    ADD CONSTRAINT tombstones_pkey PRIMARY KEY (id, scope);
ALTER TABLE ONLY touches
    ADD CONSTRAINT touches_pkey PRIMARY KEY (receipt, "position", scope);
ALTER TABLE ONLY vectors
    ADD CONSTRAINT vectors_pkey PRIMARY KEY (seq);
ALTER TABLE ONLY versions
    ADD CONSTRAINT versions_pkey PRIMARY KEY (digest);
CREATE INDEX changes_by_digest ON changes USING btree (digest);
CREATE INDEX changes_by_proposal ON changes USING btree (proposal_id, "position");
CREATE INDEX changes_by_target ON changes USING btree (target) WHERE (target IS NOT NULL);
CREATE INDEX conversations_by_time ON conversations USING btree (agent, at);
CREATE INDEX events_by_scope ON events USING btree (scope, seq);
CREATE INDEX messages_by_time ON messages USING btree (scope, at);
CREATE INDEX messages_by_turn ON messages USING btree (turn) WHERE (turn IS NOT NULL);
CREATE INDEX messages_expiring ON messages USING btree (at) WHERE (cited = 0);
CREATE INDEX page_records_by_page ON page_records USING btree (page, seq);
CREATE INDEX proposals_of_people ON proposals USING btree (created_at) WHERE (type = 'person'::text);
CREATE INDEX proposals_open ON proposals USING btree (created_at) WHERE (pending > 0);
CREATE INDEX records_by_digest ON records USING btree (digest);
CREATE INDEX records_by_kind ON records USING btree (scope, kind, status, seq);
CREATE INDEX records_by_predecessor ON records USING btree (supersedes) WHERE (supersedes IS NOT NULL);
CREATE INDEX records_by_slot ON records USING btree (slot) WHERE (slot IS NOT NULL);
CREATE INDEX records_ending ON records USING btree (ended_at, scope, kind, status) WHERE (ended_at IS NOT NULL);
CREATE INDEX records_of_people ON records USING btree (seq) WHERE (kind = ANY (ARRAY['person'::text, 'alias'::text]));
CREATE INDEX records_running_out ON records USING btree (valid_until, scope, kind, status) WHERE (valid_until IS NOT NULL);
CREATE INDEX touches_by_id ON touches USING btree (id);
