"""Reflections on a period, and working folders for topics."""
