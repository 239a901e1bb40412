-- A host may move to a worktree, and tells only its hooks.
ALTER TABLE calls ADD COLUMN folder TEXT NOT NULL DEFAULT '';
