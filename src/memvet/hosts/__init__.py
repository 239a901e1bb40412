"""Living inside agent hosts: their hooks, their settings, and checks on both."""
