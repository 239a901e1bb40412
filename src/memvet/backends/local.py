"""Every call whose answer a team's server can change, as this machine alone answers it.

Each method imports what it runs, since a hook makes one call and must not load the rest.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from pathlib import Path

    from memvet.core.decide.decide import Terms
    from memvet.features.transfer.transfer import Exported
    from memvet.model.cards import Proposal
    from memvet.model.keywords import KeywordsAdded
    from memvet.model.record import Record, Turn
    from memvet.model.reports import Explained, Finding, Forgotten, Imported
    from memvet.model.results import Answer, Context, Event, Notice, Outcome, Progress, Receipt
    from memvet.model.scope import View
    from memvet.storage.store import Store


class Backend:
    """Made for one call. `TeamBackend` overrides each method, and comes back here for what is not a team's."""

    def __init__(self, store: Store) -> None:
        self.store = store

    def team_url(self) -> str | None:
        """The server that this project is connected to."""
        return None

    def team_news(self) -> list[str]:
        """What the owner should hear of the cards that wait for this project's team."""
        return []

    # Reading

    def recall(self, query: str, *, limit: int, role: str | None, **filters: Any) -> Answer:
        from memvet.core.serve.answer import recall

        return recall(self.store, query, limit=limit, role=role, **filters)

    def context(self, *, role: str | None, task: str | None, budget: int | None) -> Context:
        from memvet.core.serve.context import context

        return context(self.store, role=role, task=task, budget=budget)

    def with_team_records(self, task: str = "", budget: int | None = None) -> tuple[Store, list[Notice]]:
        """The store with the team's leading records beside its own, or else the notice that they are missing."""
        return self.store, []

    def for_prompt(self, words: str, found: list[Record], view: View, limit: int) -> Answer:
        from memvet.core.serve.prompt import for_prompt

        return for_prompt(self.store, words, found, view, limit)

    def records_by_id(self, ids: Sequence[str]) -> tuple[list[Record], list[Notice]]:
        """Those that there are, or for a team's the notice that they are missing."""
        return list(filter(None, map(self.store.ledger.records.get, ids))), []

    def fetch_triggers(self) -> None:
        """Bring the team's triggers here, so that no tool call waits for its server unless one of them matches."""

    def count_firings(self, records: Sequence[Record]) -> None:
        with self.store.ledger.transaction(durable=False):
            for record in records:
                self.store.ledger.triggers.count_firing(record, self.store.now())

    def explain(self, id: str, *, as_agent: bool = False) -> Explained:
        from memvet.core.serve.lookup import explain

        return explain(self.store, id, as_agent=as_agent)

    def records(
        self, *, everywhere: bool, limit: int | None, whole: bool = False, **filters: Any
    ) -> list[Record]:
        """If they must be `whole`, a team that cannot be reached is an error, and not a warning."""
        from memvet.core.serve.answer import browse

        return browse(self.store, everywhere=everywhere, limit=limit, **filters)

    def stale(self) -> list[Record]:
        from memvet.core.serve.freshness import stale_records

        return stale_records(self.store, self.store.narrowed)

    def log(self, limit: int) -> list[Event]:
        from memvet.core.serve.lookup import log

        return log(self.store, limit)

    def check(self) -> list[Finding]:
        from memvet.features.upkeep import check, indexes

        indexes.renew(self.store)
        return [*indexes.behind(self.store), *check.check(self.store)]

    # Writing

    def propose(self, agent: str, given: Mapping[str, Any], turn: Turn) -> Outcome:
        from memvet.core.decide.propose import propose

        return propose(self.store, agent, given, turn)

    def remember(self, given: Mapping[str, Any], replaces: str | None) -> Outcome:
        from memvet.core.decide.owner import remember

        return remember(self.store, given, replaces)

    def add_keywords(self, agent: str, given: Mapping[str, Any]) -> KeywordsAdded:
        from memvet.features.keywords.adding import add_keywords

        return add_keywords(self.store, agent, given)

    def end(self, id: str, status: str, reason: str | None) -> Receipt:
        from memvet.core.decide.owner import end

        return end(self.store, id, status, reason)

    def restore(self, id: str) -> Receipt:
        from memvet.core.decide.owner import restore

        return restore(self.store, id)

    def forget(self, id: str | None, person: str | None, *, apply: bool) -> Forgotten:
        from memvet.features.forget.erase import forget

        return forget(self.store, id, person, apply=apply)

    def close_project(self, name: str | None) -> Receipt:
        from memvet.core.decide.projects import close

        return close(self.store, name)

    def reopen_project(self, name: str | None) -> Receipt:
        from memvet.core.decide.projects import reopen

        return reopen(self.store, name)

    def rename_project(self, new_name: str, name: str | None) -> Receipt:
        from memvet.core.decide.projects import rename

        return rename(self.store, new_name, name)

    # Deciding

    def cards(self, limit: int | None) -> list[Proposal]:
        from memvet.core.decide.inbox import cards

        return cards(self.store, limit)

    def card(self, id: str, limit: int | None = None, text: str | None = None) -> Proposal | None:
        from memvet.core.decide.inbox import read

        return read(self.store, id, limit, text)

    def accept(self, ids: Sequence[str], terms: Terms, progress: Progress) -> Receipt:
        from memvet.core.decide.decide import accept

        return accept(self.store, ids, terms, progress)

    def accept_all(self, terms: Terms, progress: Progress) -> Receipt:
        from memvet.core.decide.decide import accept_all

        return accept_all(self.store, terms, progress)

    def reject(self, ids: Sequence[str], reason: str | None) -> Receipt:
        from memvet.core.decide.decide import reject

        return reject(self.store, ids, reason)

    def confirm(self, ids: Sequence[str]) -> Receipt:
        from memvet.core.decide.decide import confirm
        from memvet.features.people import deferrals

        if deferrals.are_deferrals(self.store, ids):
            return deferrals.confirm(self.store, ids)
        return confirm(self.store, ids)

    def undo(self, receipt: str | None) -> Receipt:
        from memvet.core.decide.undo import undo

        return undo(self.store, receipt)

    # Records in bulk

    def import_path(self, path: Path, **options: Any) -> Imported:
        from memvet.features.transfer.transfer import import_path

        return import_path(self.store, path, **options)

    def export(self, **options: Any) -> Exported:
        from memvet.features.transfer.transfer import export

        return export(self.store, **options)
