"""Checking each entry against the sources, the files that it names and the other entries."""
