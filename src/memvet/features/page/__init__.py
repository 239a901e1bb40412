"""What the review page shows and does, for a visitor who may see only some scopes."""
