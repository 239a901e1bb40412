"""The rules: what is admitted, how it is decided, and what is served."""
