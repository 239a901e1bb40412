"""Other words for the records that have none, which an agent adds in bulk."""
