"""A member's side of a team."""
