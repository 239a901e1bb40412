"""Serving: only what holds, in scope and fresh."""
