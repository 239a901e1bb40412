"""Looking after a whole store: checking it, copying it and rebuilding it."""
