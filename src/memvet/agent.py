"""`Agent`: the handle that can propose and recall, and cannot decide."""

from collections.abc import Mapping, Sequence
from copy import copy
from typing import TYPE_CHECKING, Any

from memvet.backends.team import reading, writing
from memvet.core.decide.propose import propose
from memvet.core.serve import lookup
from memvet.handle import Handle, Stores
from memvet.model.record import Turn
from memvet.model.reports import Explained
from memvet.model.results import Outcome

if TYPE_CHECKING:
    from memvet.features.people.exits import Exit
    from memvet.features.tidy.results import Tidied


class Agent(Handle):
    """Made by `Memory.agent`."""

    def __init__(self, name: str, stores: Stores) -> None:
        super().__init__(stores)
        self.name = name
        self._turn = Turn()

    def propose(self, /, text: str | None = None, **fields: Any) -> Outcome:
        """Takes the `propose` tool's arguments. A refusal is an Outcome that lists every problem."""
        return self._either(propose, writing.propose, self.name, {"text": text} | fields, self._turn)

    def propose_person(self, name: str | None = None, **fields: Any) -> Outcome:
        """Takes the `propose_person` tool's arguments. It always needs a card."""
        from memvet.features.people.propose import propose_person

        return self._local(propose_person, self.name, {"name": name} | fields, self._turn)

    def defer_person(self, subject: str | None = None, **fields: Any) -> "Exit":
        from memvet.features.people.exits import defer

        return self._local(defer, self.name, {"subject": subject} | fields)

    def abstain(self, reason_code: str | None = None, **fields: Any) -> "Exit":
        from memvet.features.people.exits import abstain

        return self._local(abstain, self.name, {"reason_code": reason_code} | fields)

    def explain(self, id: str) -> Explained:
        return self._either(lookup.explain, reading.explain, id, as_agent=True)

    def tidy(
        self, path: str, sources: Sequence[str] = (), rows: Sequence[Mapping[str, Any]] = ()
    ) -> "Tidied":
        """File a card for an index. `rows` improve the rows of an earlier call, under the evidence gate."""
        from memvet.features.tidy.run import tidy_for_agent

        return self._local(tidy_for_agent, self.name, path, sources, rows)


def in_turn(agent: Agent, turn: Turn) -> Agent:
    """For memvet's own doors: the same agent, with its proposals tied to what the owner said in that turn."""
    tied = copy(agent)
    tied._turn = turn
    return tied
