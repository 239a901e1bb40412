"""Quality and speed of memvet, measured through its public library beside plain FTS5 and mem0."""
