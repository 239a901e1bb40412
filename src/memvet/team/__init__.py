"""A member's side of a team. The rest of the package is imported only once a project is connected."""

from collections.abc import Callable
from importlib import import_module
from typing import Concatenate, ParamSpec, TypeVar

from memvet.model.results import Notice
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


def is_connected(store: Store) -> bool:
    if not (store.home / CONNECTIONS).exists():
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
