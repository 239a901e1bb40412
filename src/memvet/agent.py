"""`Agent`: the handle that can propose and recall, and cannot decide."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from datetime import date
from typing import TYPE_CHECKING, Any

from memvet.model.record import Turn
from memvet.model.results import Answer, Context, Explained, Outcome
from memvet.recall import lookup
from memvet.recall.answer import recall
from memvet.recall.context import context
from memvet.review.propose import propose
from memvet.store import Store

if TYPE_CHECKING:
    from memvet.tidy.table import Tidied


class Agent:
    """Made by `Memory.agent`."""

    def __init__(self, name: str, store: Callable[[], AbstractContextManager[Store]], turn: Turn) -> None:
        self.name = name
        self._store = store
        self._turn = turn

    def propose(self, text: str | None = None, **fields: Any) -> Outcome:
        """Takes the `propose` tool's arguments. A refusal is an Outcome that lists every problem."""
        with self._store() as store:
            return propose(store, self.name, {"text": text} | fields, self._turn)

    def recall(
        self,
        query: str,
        limit: int = 10,
        *,
        as_of: str | date | None = None,
        history: bool = False,
        role: str | None = None,
    ) -> Answer:
        with self._store() as store:
            return recall(store, query, limit=limit, as_of=as_of, history=history, role=role)

    def context(
        self, *, role: str | None = None, task: str | None = None, budget: int | None = None
    ) -> Context:
        with self._store() as store:
            return context(store, role=role, task=task, budget=budget)

    def explain(self, id: str) -> Explained:
        with self._store() as store:
            return lookup.explain(store, id, as_agent=True)

    def tidy(
        self, path: str, sources: Sequence[str] = (), rows: Sequence[Mapping[str, Any]] = ()
    ) -> "Tidied":
        """File a card for an index. `rows` improve the rows of an earlier call, under the evidence gate."""
        from memvet.tidy.run import tidy_for_agent

        with self._store() as store:
            return tidy_for_agent(store, self.name, path, sources, rows)
