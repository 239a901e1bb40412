"""Where a call is answered: on this machine, or with a team's server as well."""

from memvet.backends.local import Backend
from memvet.storage.home import CONNECTIONS
from memvet.storage.store import Store


def backend_for(store: Store) -> Backend:
    """The one place that chooses. A home with no connected project never loads the team's code."""
    if not (store.home / CONNECTIONS).exists():
        return Backend(store)
    from memvet.backends.team.backend import TeamBackend

    return TeamBackend(store)
