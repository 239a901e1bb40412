"""Other tools' memory files, read and written."""
