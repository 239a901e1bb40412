"""The gates: what may become a card or a record. Each rule is a function that returns problems."""
