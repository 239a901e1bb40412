"""What is built on the core, one folder each."""
