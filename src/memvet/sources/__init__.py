"""The only reading of users' files."""
