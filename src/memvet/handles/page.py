"""The review page's handle: one visitor's view of the store, for the length of one request."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

from memvet.core.decide.account import Account
from memvet.core.guard import strikes
from memvet.features.forget import erase
from memvet.features.page import deciding, health, history, records, rows, withheld, wording, writing
from memvet.features.page.deciding import Decision
from memvet.features.page.history import Done
from memvet.features.page.records import Wanted
from memvet.features.page.rows import RowFilter
from memvet.features.page.sight import PAGE_SIZE, Sight, not_found, within
from memvet.features.page.watch import Watcher
from memvet.features.people import deferrals
from memvet.frozen import replace
from memvet.handle import store_of
from memvet.memory import Memory
from memvet.model.cards import Proposal
from memvet.model.errors import MemvetError
from memvet.model.record import Record
from memvet.model.reports import Finding, Forgotten

__all__ = [
    "PAGE_SIZE",
    "Decision",
    "Desk",
    "Done",
    "RowFilter",
    "Wanted",
    "Watcher",
    "desk_for",
    "not_found",
    "watcher_of",
]


@contextmanager
def desk_for(memory: Memory, scopes: tuple[str, ...] | None, *, local: bool) -> Iterator["Desk"]:
    """No `scopes` means all of them."""
    with store_of(memory) as store:
        yield Desk(memory, Sight(store, scopes, local))


def watcher_of(memory: Memory) -> Watcher:
    return Watcher(partial(store_of, memory))


class Desk:
    def __init__(self, memory: Memory, sight: Sight) -> None:
        self._memory, self._sight, self._store = memory, sight, sight.store
        self.language = sight.store.config.language
        # Taken first, so that what arrives while a page is being made counts as new.
        self.stamp = sight.stamp

    # Where the visitor stands

    @property
    def cards(self) -> list[Proposal]:
        return self._sight.cards

    @property
    def scopes(self) -> list[str]:
        return self._sight.scopes

    @property
    def closed(self) -> set[str]:
        return self._sight.closed

    @property
    def own_scope(self) -> str:
        return self._store.scope if self._store.scope in self.scopes else next(iter(self.scopes), "")

    def narrowed(self, asked: str | None) -> str:
        """The scope that a page is narrowed to, if any. `memvet ui --project` starts with that project."""
        named = self._store.scope if self._store.named and self._sight.local else ""
        chosen = named if asked is None else asked
        return chosen and self._sight.checked_scope(chosen)

    def explained(self, error: MemvetError) -> list[str]:
        return [wording.for_the_page(self._sight, problem) for problem in error.problems]

    # Cards

    def front(self, scope: str, page: int) -> rows.Front:
        return rows.front(self._sight, scope, page)

    def leaf(self, id: str, wanted: RowFilter, page: int) -> rows.Leaf:
        return rows.leaf(self._sight, id, wanted, page)

    def one_row(self, id: str) -> rows.Sheet:
        return rows.one_row(self._sight, id)

    def fates(self, ids: Sequence[str]) -> dict[str, history.Fate]:
        """Of those that no longer wait."""
        return {id: fate for id in ids if (fate := history.fate(self._sight, id))}

    def decide_one(self, id: str, decision: Decision) -> Done:
        return deciding.decide_one(self._sight, id, decision)

    def decide_card(self, id: str, last: str, wanted: RowFilter, decision: Decision) -> Done:
        return deciding.decide_card(self._sight, id, last, wanted, decision)

    def decide_selection(self, ids: Sequence[str], decision: Decision) -> Done:
        return deciding.decide_selection(self._sight, ids, decision)

    # Records

    def seen(self, id: str | None) -> Record | None:
        return self._sight.seen(id)

    def record(self, id: str) -> Record:
        return self._sight.record(id)

    def whole(self, id: str) -> records.Whole:
        return records.whole(self._sight, id)

    def browse(self, scope: str, wanted: Wanted, offset: int) -> records.Found:
        return records.browse(self._sight, scope, wanted, offset)

    def newest(self, status: str, *kinds: str) -> list[records.Line]:
        return records.newest(self._sight, status, kinds)

    def opening(
        self, scope: str, role: str, task: str, budget: int | None, language: str
    ) -> withheld.Opening:
        return withheld.opening(self._sight, scope, role, task, budget, language)

    def offered(self, target: Record | None) -> tuple[list[str], list[str]]:
        """The kinds and the scopes that a record, or a new version of `target`, can be saved with."""
        return writing.kinds_offered(self._sight), writing.scopes_offered(self._sight, target)

    def subject_for(self, person_id: str) -> str | None:
        return writing.subject_for(self._sight, person_id)

    def save(self, fields: Mapping[str, Any], replaces: str) -> Done:
        return writing.save(self._sight, fields, replaces)

    def change(self, id: str, verb: str, reason: str, confirmed: Sequence[str]) -> Done:
        return writing.change(self._sight, id, verb, reason, confirmed)

    def forget(self, id: str, person: str, *, dry_run: bool) -> Forgotten:
        if self._sight.local:
            return self._memory.forget(id or None, person=person or None, dry_run=dry_run)
        return erase.forget(within(self._store, self.record(id).scope), id, None, apply=not dry_run)

    def log(self, scope: str, offset: int) -> list[Account]:
        return history.log(self._sight, scope, offset)

    def undo(self, receipts: Sequence[str]) -> Done:
        return history.undo(self._sight, receipts)

    # This machine

    @property
    def profile_path(self) -> str:
        return str(self._store.folder / self._store.config.profile_file)

    def withdraw(self, deferral: str) -> None:
        with self._store.ledger.transaction():
            deferrals.withdraw(self._store, deferral)

    def check(self) -> list[Finding]:
        return [*health.broken_elsewhere(self._store), *self._memory.check()]

    def troubles(self, findings: Sequence[Finding]) -> list[health.Trouble]:
        return [health.trouble(self._sight, finding) for finding in findings]

    def paused(self) -> list[tuple[str, str]]:
        return self._store.ledger.audit.paused()

    def resume(self, scope: str, agent: str) -> None:
        strikes.resume(replace(within(self._store, self._sight.checked_scope(scope)), named=True), agent)
