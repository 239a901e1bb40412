"""A member's side of a team. The rest of the package is imported only once a project is connected."""

from collections.abc import Callable
from importlib import import_module
from typing import Concatenate, ParamSpec, TypeVar

from memvet.model.record import Record
from memvet.model.results import Answer, Notice
from memvet.model.scope import View
from memvet.recall import prompt
from memvet.store import Store
from memvet.store.home import CONNECTIONS

P = ParamSpec("P")
R = TypeVar("R")

# The core's functions that have a namesake here, which takes the same arguments.
_MODULES = {
    "reading": "recall context explain browse stale_records log for_prompt",
    "writing": "remember propose end restore forget close reopen rename",
    "deciding": "cards waiting read accept accept_all reject confirm undo",
    "moving": "import_path export",
}
_HOMES = {name: module for module, names in _MODULES.items() for name in names.split()}


def routed(local: Callable[Concatenate[Store, P], R]) -> Callable[Concatenate[Store, P], R]:
    """The core's function, or its namesake that takes connected projects to their servers."""
    name = local.__name__

    def call(store: Store, /, *arguments: P.args, **options: P.kwargs) -> R:
        if not (store.home / CONNECTIONS).exists():
            return local(store, *arguments, **options)
        result: R = getattr(import_module(f"memvet.team.{_HOMES[name]}"), name)(store, *arguments, **options)
        return result

    return call


def has_teams(store: Store) -> bool:
    """Whether any project of this home is connected."""
    return (store.home / CONNECTIONS).exists()


def is_connected(store: Store) -> bool:
    """Whether this project is."""
    if not has_teams(store):
        return False
    from memvet.team.connections import team_here

    return team_here(store) is not None


def news(store: Store) -> list[str]:
    """What the owner should hear about the project's team: cards that wait, or that it cannot be reached."""
    if not is_connected(store):
        return []
    from memvet.team import reading

    return reading.news(store)


def borrowed(store: Store) -> tuple[Store, list[Notice]]:
    """The store with its team's leading records lent to it, or else the notice that they are missing."""
    if not is_connected(store):
        return store, []
    from memvet.team import reading

    return reading.borrowed(store)


def for_prompt(store: Store, words: str, found: list[Record], view: View, limit: int) -> Answer:
    """The records that clearly match a prompt, the team's among them."""
    if not is_connected(store):
        return prompt.for_prompt(store, words, found, view, limit)
    from memvet.team import reading

    return reading.for_prompt(store, words, found, view, limit)
