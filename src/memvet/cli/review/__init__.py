"""`memvet review`: deciding cards by single keys."""
