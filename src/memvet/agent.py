"""`Agent`: the handle that can propose and recall, and cannot decide."""

from collections.abc import Mapping, Sequence
from copy import copy
from datetime import date
from typing import TYPE_CHECKING, Any, Literal

from memvet.core.serve.switch import switched_off
from memvet.handle import Handle, Stores, given_arguments
from memvet.model.errors import refuse
from memvet.model.keywords import KeywordsAdded
from memvet.model.learned import LearningPage
from memvet.model.record import Evidence, Turn
from memvet.model.reports import Explained
from memvet.model.results import Outcome

if TYPE_CHECKING:
    from memvet.model.people import Exit
    from memvet.model.tidying import Tidied


class Agent(Handle):
    """Made by `Memory.agent`."""

    def __init__(self, name: str, stores: Stores, turn: Turn | None = None) -> None:
        super().__init__(stores)
        self.name = name
        self._turn = turn or Turn()

    def propose(
        self,
        /,
        text: str | None = None,
        *,
        source: Sequence[Evidence | Mapping[str, Any]] | None = None,
        asked: bool | None = None,
        action: Literal["add", "replace", "retire", "open_topic"] | None = None,
        target: str | None = None,
        kind: str | None = None,
        scope: str | None = None,
        subject: str | None = None,
        key: str | None = None,
        tags: Sequence[str] | None = None,
        keywords: Sequence[str] | None = None,
        paths: Sequence[str] | None = None,
        commands: Sequence[str] | None = None,
        enforce: Literal["remind", "block"] | None = None,
        task: str | None = None,
        body: str | None = None,
        sections: Mapping[str, str] | None = None,
        observed_at: str | date | None = None,
        valid_from: str | date | None = None,
        valid_until: str | date | None = None,
        review_by: str | date | None = None,
        score: float | Mapping[str, float] | None = None,
        write_reason: str | None = None,
        read_trigger: Sequence[str] | None = None,
        validity: Sequence[str] | None = None,
        revision_or_revocation: Sequence[str] | None = None,
        owner: str | None = None,
        thread: str | None = None,
        request_id: str | None = None,
        **fields: Any,
    ) -> Outcome:
        """Put a record to the owner. `asked` says that they asked for it; otherwise give `score` and `write_reason`.

        `target` is the record to replace or retire, and `request_id` makes a retry safe. The other arguments are the
        fields of a `Record`. A refusal is an Outcome that lists every problem, a name that is no field among them.
        """
        if action == "open_topic":
            from memvet.features.reflect.topic_card import propose_topic

            return self._local(propose_topic, self.name, given_arguments(locals()))
        given = self._with_its_text(given_arguments(locals()), target, as_agent=True)
        with self._backend() as backend:
            return backend.propose(self.name, given, self._turn)

    def propose_person(self, name: str | None = None, **fields: Any) -> Outcome:
        """Takes the `propose_person` tool's arguments. It always needs a card."""
        from memvet.features.people.propose import propose_person

        return self._local(propose_person, self.name, {"name": name} | fields, self._turn)

    def defer_person(self, subject: str | None = None, **fields: Any) -> "Exit":
        from memvet.features.people.holding_back import defer

        return self._local(defer, self.name, {"subject": subject} | fields)

    def abstain(self, reason_code: str | None = None, **fields: Any) -> "Exit":
        from memvet.features.people.holding_back import abstain

        return self._local(abstain, self.name, {"reason_code": reason_code} | fields)

    def add_keywords(self, keywords: Mapping[str, Sequence[str]] | None = None) -> KeywordsAdded:
        """Put keywords for records, by id, on one card. The answer has the next records that lack them."""
        with self._backend() as backend:
            return backend.add_keywords(self.name, keywords or {})

    def learn(
        self, rules: Sequence[Mapping[str, Any]] | None = None, *, since: str | date | None = None
    ) -> LearningPage:
        """A page of the owner's past messages, if they have asked for this. `rules` go on one card, and turn the page."""
        from memvet.features.learn.agent import learn
        from memvet.features.learn.owner import TEAM_BUDGET

        with self._backend() as backend:
            store, _ = backend.with_team_records(budget=TEAM_BUDGET)
            return learn(store, self.name, rules, since, self._turn)

    def explain(self, id: str) -> Explained:
        with self._backend() as backend:
            refuse([off] if (off := switched_off(backend.store)) else [])
            return backend.explain(id, as_agent=True)

    def tidy(
        self, path: str | None = None, sources: Sequence[str] = (), rows: Sequence[Mapping[str, Any]] = ()
    ) -> "Tidied":
        """File a card for instruction files or an index. `rows` improve an index's rows, under the evidence gate."""
        from memvet.features.tidy.start import tidy

        return self._local(tidy, path, sources, agent=self.name, rows=rows)


def in_turn(agent: Agent, turn: Turn) -> Agent:
    """For memvet's own doors: the same agent, with its proposals tied to what the owner said in that turn."""
    tied = copy(agent)
    tied._turn = turn._replace(in_chat=True)
    return tied
