"""What `Memory` and `Agent` share: reading, and the two ways in which a call reaches the core."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from datetime import date
from typing import Concatenate, ParamSpec, TypeVar

from memvet.backends.team import has_teams, reading
from memvet.core.serve.answer import recall
from memvet.core.serve.context import context
from memvet.model.results import Answer, Context
from memvet.storage.store import Store

P = ParamSpec("P")
R = TypeVar("R")

# Opens the store for one call.
Stores = Callable[[], AbstractContextManager[Store]]


class Handle:
    def __init__(self, stores: Stores) -> None:
        self._store = stores

    def _local(self, own: Callable[Concatenate[Store, P], R], /, *args: P.args, **kwargs: P.kwargs) -> R:
        """For what concerns this machine alone."""
        with self._store() as store:
            return own(store, *args, **kwargs)

    def _either(
        self,
        own: Callable[Concatenate[Store, P], R],
        with_teams: Callable[Concatenate[Store, P], R],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> R:
        """The core's function or, once a project is connected, the one that also asks the team's server."""
        with self._store() as store:
            return (with_teams if has_teams(store) else own)(store, *args, **kwargs)

    def recall(
        self,
        query: str,
        limit: int = 10,
        *,
        as_of: str | date | None = None,
        history: bool = False,
        role: str | None = None,
        kind: str | None = None,
        tag: str | None = None,
    ) -> Answer:
        """What holds today, or on the day `as_of`. `history` adds the past."""
        return self._either(
            recall,
            reading.recall,
            query,
            limit=limit,
            as_of=as_of,
            history=history,
            role=role,
            kind=kind,
            tag=tag,
        )

    def context(
        self, *, role: str | None = None, task: str | None = None, budget: int | None = None
    ) -> Context:
        """What an agent should know at the start, within `budget` characters."""
        return self._either(context, reading.context, role=role, task=task, budget=budget)


def store_of(handle: Handle) -> AbstractContextManager[Store]:
    """For memvet's own doors, where they need more of the core than the public interface offers."""
    return handle._store()
