"""The review page: one more door onto the library."""
