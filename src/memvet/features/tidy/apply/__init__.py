"""What follows when the owner accepts rows."""
