INSERT INTO triggers SELECT r.id, r.scope, 'path', p.value FROM records r, json_each(r.doc, '$.paths') p
WHERE r.doc LIKE '%"paths":[%' AND (r.status = 'active' OR length(r.ended_at) = 10);
