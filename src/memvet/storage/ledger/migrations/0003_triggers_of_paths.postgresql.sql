INSERT INTO triggers SELECT id, scope, 'path', json_array_elements_text(doc::json -> 'paths') FROM records
WHERE status = 'active' OR length(ended_at) = 10;
