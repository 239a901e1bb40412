"""The owner's changes to what a team has on record."""

from collections.abc import Mapping
from typing import Any

from memvet.backends.local import Backend
from memvet.backends.team.client import LONG, write
from memvet.backends.team.connections import Team, reviewer, team_here, team_of
from memvet.backends.team.places import holder, is_local
from memvet.backends.team.wire import load
from memvet.core.admit import authority
from memvet.core.admit.person_names import names_someone
from memvet.core.decide import owner
from memvet.language.messages import tr
from memvet.model import values
from memvet.model.errors import MemvetError, refuse
from memvet.model.keywords import KeywordsAdded
from memvet.model.record import Record
from memvet.model.reports import Forgotten
from memvet.model.results import Receipt
from memvet.storage.store import Store


class Writing(Backend):
    def add_keywords(self, agent: str, given: Mapping[str, Any]) -> KeywordsAdded:
        """The team's records get a card of their own, on its server. No person's name is sent there."""
        store = self.store
        if not (team := team_here(store)) or not isinstance(given, Mapping):
            return super().add_keywords(agent, given)
        own = {id: words for id, words in given.items() if is_local(store, str(id))}
        here = super().add_keywords(agent, own)
        sent = {id: _sendable(store, words) for id, words in given.items() if id not in own}
        there = load(KeywordsAdded, write(team, "add-keywords", agent=agent, keywords=sent))
        card, lacking = there.proposal_id or here.proposal_id, here.lacking | there.lacking
        return KeywordsAdded(card, lacking, here.left + there.left, here.problems + there.problems)

    def end(self, id: str, status: str, reason: str | None) -> Receipt:
        if not (team := holder(self.store, id)):
            return super().end(id, status, reason)
        operation = "revoke" if status == "revoked" else "retire"
        return load(
            Receipt, write(reviewer(self.store, team), operation, id=id, reason=owner.checked_reason(reason))
        )

    def restore(self, id: str) -> Receipt:
        team = holder(self.store, id)
        return (
            load(Receipt, write(reviewer(self.store, team), "restore", id=id))
            if team
            else super().restore(id)
        )

    def forget(self, id: str | None, person: str | None, *, apply: bool) -> Forgotten:
        if person or not (team := holder(self.store, id)):
            return super().forget(id, person, apply=apply)
        gone = load(Forgotten, write(reviewer(self.store, team), "forget", LONG, id=id, dry_run=not apply))
        # The copies that a move left behind.
        for each in gone.ids if apply else ():
            if self.store.ledger.records.get(each):
                super().forget(each, None, apply=True)
        self.fetch_triggers()
        return gone

    def close_project(self, name: str | None) -> Receipt:
        team = _team_named(self.store, name)
        return (
            load(Receipt, write(reviewer(self.store, team), "close", LONG))
            if team
            else super().close_project(name)
        )

    def reopen_project(self, name: str | None) -> Receipt:
        team = _team_named(self.store, name)
        return (
            load(Receipt, write(reviewer(self.store, team), "reopen", LONG))
            if team
            else super().reopen_project(name)
        )

    def rename_project(self, new_name: str, name: str | None) -> Receipt:
        if team := _team_named(self.store, name):
            message = tr(
                f"The team knows this project as {team.project}. To rename it, run `memvet connect --remove` first.",
                f"团队以 {team.project} 这个名称识别此项目。如要改名，请先运行 `memvet connect --remove`。",
            )
            raise MemvetError("connected", message)
        return super().rename_project(new_name, name)


def _team_named(store: Store, name: str | None) -> Team | None:
    return team_of(store, f"project:{name}" if name else store.scope)


def _sendable(store: Store, given: object) -> list[str]:
    words = values.labels("keywords", given)
    refuse(authority.secrets(*words))
    return [word for word in words if not names_someone(store, Record(text=word))]
