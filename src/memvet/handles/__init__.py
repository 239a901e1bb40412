"""Handles for memvet's own doors. None is public."""
