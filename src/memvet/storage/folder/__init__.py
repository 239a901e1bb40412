"""The folder: the Markdown form of the ledger's records."""
