"""Reviewing an index such as a MEMORY.md against its sources, and rewriting it with what was accepted."""
