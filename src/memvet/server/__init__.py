"""A team's server: a door onto the core, with no state but its database."""
