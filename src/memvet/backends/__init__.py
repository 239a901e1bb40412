"""Where a call is answered: on this machine, or with a team's server."""
