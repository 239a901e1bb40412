"""Tokens, dates, cues, secrets and conflicts: plain functions on strings, with no I/O."""
