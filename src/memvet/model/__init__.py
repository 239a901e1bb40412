"""Frozen records, cards and errors. No I/O."""
