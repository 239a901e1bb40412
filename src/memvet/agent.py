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
from memvet.team import routed

if TYPE_CHECKING:
    from memvet.people.exits import Exit
    from memvet.tidy.table import Tidied


class Agent:
    """Made by `Memory.agent`."""

    def __init__(self, name: str, store: Callable[[], AbstractContextManager[Store]], turn: Turn) -> None:
        self.name = name
        self._store = store
        self._turn = turn

    def propose(self, /, text: str | None = None, **fields: Any) -> Outcome:
        """Takes the `propose` tool's arguments. A refusal is an Outcome that lists every problem."""
        with self._store() as store:
            return routed(propose)(store, self.name, {"text": text} | fields, self._turn)

    def propose_person(self, name: str | None = None, **fields: Any) -> Outcome:
        """Takes the `propose_person` tool's arguments. It always needs a card."""
        from memvet.people.propose import propose_person

        with self._store() as store:
            return propose_person(store, self.name, {"name": name} | fields, self._turn)

    def defer_person(self, subject: str | None = None, **fields: Any) -> "Exit":
        from memvet.people.exits import defer

        with self._store() as store:
            return defer(store, self.name, {"subject": subject} | fields)

    def abstain(self, reason_code: str | None = None, **fields: Any) -> "Exit":
        from memvet.people.exits import abstain

        with self._store() as store:
            return abstain(store, self.name, {"reason_code": reason_code} | fields)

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
            return routed(recall)(store, query, limit=limit, as_of=as_of, history=history, role=role)

    def context(
        self, *, role: str | None = None, task: str | None = None, budget: int | None = None
    ) -> Context:
        with self._store() as store:
            return routed(context)(store, role=role, task=task, budget=budget)

    def explain(self, id: str) -> Explained:
        with self._store() as store:
            return routed(lookup.explain)(store, id, as_agent=True)

    def tidy(
        self, path: str, sources: Sequence[str] = (), rows: Sequence[Mapping[str, Any]] = ()
    ) -> "Tidied":
        """File a card for an index. `rows` improve the rows of an earlier call, under the evidence gate."""
        from memvet.tidy.run import tidy_for_agent

        with self._store() as store:
            return tidy_for_agent(store, self.name, path, sources, rows)
