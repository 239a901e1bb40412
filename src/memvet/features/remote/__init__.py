"""The owner's homes agree through a private git remote."""
