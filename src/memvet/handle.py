"""What `Memory` and `Agent` share: reading, and the two ways in which a call reaches the core."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from datetime import date
from typing import Any, Concatenate, ParamSpec, TypeVar

from memvet.backends import backend_for
from memvet.backends.local import Backend
from memvet.model import values
from memvet.model.errors import MemvetError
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

    @contextmanager
    def _backend(self) -> Iterator[Backend]:
        """For what may concern a team."""
        with self._store() as store:
            yield backend_for(store)

    def _with_its_text(self, given: dict[str, Any], target: str | None, *, as_agent: bool) -> dict[str, Any]:
        """A replacement that only changes a record's triggers need not repeat its text."""
        if target and not given.get("text") and given.keys() & {"commands", "paths", "enforce"}:
            # A target that cannot be found is refused later, with all else that is wrong.
            with suppress(MemvetError), self._backend() as backend:
                return given | {"text": backend.explain(target, as_agent=as_agent).text}
        return given

    def recall(
        self,
        query: str | Sequence[str],
        limit: int = 10,
        *,
        as_of: str | date | None = None,
        history: bool = False,
        role: str | None = None,
        kind: str | None = None,
        tag: str | None = None,
    ) -> Answer:
        """What holds today, or on the day `as_of`. `history` adds the past. A list is one question in several wordings."""
        return self._recall(query, limit=limit, as_of=as_of, history=history, role=role, kind=kind, tag=tag)

    def _recall(self, query: str | Sequence[str], **options: Any) -> Answer:
        wordings = query if isinstance(query, list | tuple) else [query]
        words = "\n".join(values.text("query", each) for each in wordings)
        with self._backend() as backend:
            return backend.recall(words, **options)

    def context(
        self, *, role: str | None = None, task: str | None = None, budget: int | None = None
    ) -> Context:
        """What an agent should know at the start, within `budget` characters."""
        with self._backend() as backend:
            return backend.context(role=role, task=task, budget=budget)


def given_arguments(arguments: Mapping[str, Any], but: Collection[str] = ()) -> dict[str, Any]:
    """Of a method's `locals()`, what the caller gave. Unknown names are kept, for the core to refuse with a hint."""
    skipped = ("self", "fields", *but)
    named = {name: value for name, value in arguments.items() if value is not None and name not in skipped}
    return {**named, **arguments["fields"]}


def store_of(handle: Handle) -> AbstractContextManager[Store]:
    """For `handles/`, where a door needs more of the core than the public interface offers."""
    return handle._store()
