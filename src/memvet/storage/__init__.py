"""What memvet keeps: the ledger, the Markdown folder, and the home that holds both."""
