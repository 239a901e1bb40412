"""A member's side of a team.

`reading`, `writing`, `deciding` and `moving` hold namesakes of the core's functions, with the same arguments. Each sends
what is a team's to its server, and leaves the rest to the core. Hooks use this module, which loads them only on need.
"""

from memvet.core.serve import prompt
from memvet.model.record import Record
from memvet.model.results import Answer, Notice
from memvet.model.scope import View
from memvet.storage.home import CONNECTIONS
from memvet.storage.store import Store


def has_teams(store: Store) -> bool:
    """Whether any project of this home is connected."""
    return (store.home / CONNECTIONS).exists()


def is_connected(store: Store) -> bool:
    """Whether this project is."""
    if not has_teams(store):
        return False
    from memvet.backends.team.connections import team_here

    return team_here(store) is not None


def news(store: Store) -> list[str]:
    """What the owner should hear about the project's team: cards that wait, or that it cannot be reached."""
    if not is_connected(store):
        return []
    from memvet.backends.team import reading

    return reading.news(store)


def borrowed(store: Store) -> tuple[Store, list[Notice]]:
    """The store with its team's leading records lent to it, or else the notice that they are missing."""
    if not is_connected(store):
        return store, []
    from memvet.backends.team import reading

    return reading.borrowed(store)


def for_prompt(store: Store, words: str, found: list[Record], view: View, limit: int) -> Answer:
    """The records that clearly match a prompt, the team's among them."""
    if not is_connected(store):
        return prompt.for_prompt(store, words, found, view, limit)
    from memvet.backends.team import reading

    return reading.for_prompt(store, words, found, view, limit)
