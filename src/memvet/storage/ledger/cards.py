"""The inbox: proposals, their changes, and the answers already given to agents."""

import json
from collections.abc import Sequence
from typing import Any

from memvet.frozen import replace
from memvet.model.cards import Change, Proposal
from memvet.model.results import Outcome
from memvet.model.serial import dump, load_change, load_outcome
from memvet.storage.ledger.database import Table, marks


class Cards(Table):
    def add(self, proposal: Proposal) -> None:
        """Store a card with no changes yet."""
        self.db.rows(
            "INSERT INTO proposals VALUES (?, ?, ?, ?, ?, 0, ?)",
            (proposal.id, proposal.scope, proposal.agent, proposal.type, proposal.created_at, dump(proposal)),
        )

    def update(self, proposal: Proposal) -> None:
        doc = dump(replace(proposal, pending=0, changes=[]))
        self.db.rows(
            "UPDATE proposals SET scope = ?, doc = ? WHERE id = ?", (proposal.scope, doc, proposal.id)
        )

    def append(self, proposal_id: str, changes: Sequence[Change]) -> int:
        """Returns how many the card had before."""
        first: int = self.value("SELECT count(*) FROM changes WHERE proposal_id = ?", (proposal_id,))
        self.db.run_many(
            "INSERT INTO changes VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (
                (each.id, each.scope, proposal_id, position, each.state, each.digest, each.target, dump(each))
                for position, each in enumerate(changes, first)
            ),
        )
        self._count(proposal_id, sum(each.state == "pending" for each in changes))
        return first

    def put_change(self, change: Change, before: Change) -> str:
        """Store a change in place of `before`, and return it as it was stored."""
        doc = dump(change)
        self.db.rows(
            "UPDATE changes SET scope = ?, state = ?, digest = ?, target = ?, doc = ? WHERE id = ?",
            (change.scope, change.state, change.digest, change.target, doc, change.id),
        )
        self._count(change.proposal_id, (change.state == "pending") - (before.state == "pending"))
        return doc

    def _count(self, proposal_id: str, step: int) -> None:
        if step:
            self.db.rows("UPDATE proposals SET pending = pending + ? WHERE id = ?", (step, proposal_id))

    def _proposals(self, condition: str, parameters: Sequence[Any] = ()) -> list[Proposal]:
        rows = self.db.rows(f"SELECT doc, pending FROM proposals WHERE {condition}", parameters)
        return [Proposal(**json.loads(doc) | {"pending": pending}) for doc, pending in rows]

    def _changes(self, condition: str, parameters: Sequence[Any]) -> list[Change]:
        return [
            load_change(doc) for doc in self.column(f"SELECT doc FROM changes WHERE {condition}", parameters)
        ]

    def get(self, id: str) -> Proposal | None:
        return next(iter(self._proposals("id = ?", (id,))), None)

    def open(self) -> list[Proposal]:
        """The cards that wait, oldest first, without their changes."""
        return self._proposals("pending > 0 ORDER BY created_at, id")

    def made_in(self, scope: str, type: str = "%") -> list[Proposal]:
        return self._proposals("scope = ? AND type LIKE ?", (scope, type))

    def waiting(self, scope: str | None = None) -> tuple[int, str | None]:
        """How many cards wait, and since when."""
        sql = (
            "SELECT count(*), min(created_at) FROM proposals WHERE pending > 0 AND scope = coalesce(?, scope)"
        )
        total, since = self.db.rows(sql, (scope,))[0]
        return total, since

    def open_by(self, agent: str, scope: str) -> int:
        """On a team's server an agent is NAME@MEMBER and chooses its NAME, so all of a member's count as one."""
        agents = self.column("SELECT agent FROM proposals WHERE pending > 0 AND scope = ?", (scope,))
        return sum(each.split("@", 1)[-1] == agent.split("@", 1)[-1] for each in agents)

    def change(self, id: str) -> Change | None:
        return next(iter(self._changes("id = ?", (id,))), None)

    def changes(
        self, proposal_id: str, state: str | None = "pending", limit: int | None = None, offset: int = 0
    ) -> list[Change]:
        condition = "proposal_id = ? AND state = coalesce(?, state) ORDER BY position LIMIT ? OFFSET ?"
        return self._changes(condition, (proposal_id, state, 2**62 if limit is None else limit, offset))

    def with_digest(self, digest: str) -> list[Change]:
        return self._changes("digest = ?", (digest,))

    def targeting(self, record_id: str) -> list[Change]:
        return self._changes("target = ? ORDER BY position", (record_id,))

    def in_scope(self, scope: str) -> list[Change]:
        return self._changes("scope = ?", (scope,))

    def unaccepted(self, scopes: Sequence[str], limit: int) -> list[Change]:
        """Agents' latest suggestions that wait or were rejected."""
        sql = (
            "SELECT c.doc FROM proposals p JOIN changes c ON c.proposal_id = p.id "
            f"WHERE p.type = 'proposal' AND c.state IN ('pending', 'rejected') AND c.scope IN ({marks(scopes)}) "
            "ORDER BY p.created_at DESC LIMIT ?"
        )
        return [load_change(doc) for doc in self.column(sql, (*scopes, limit))]

    def starting(self, prefix: str) -> list[str]:
        """The ids of proposals and changes."""
        return self.ids_starting("proposals", prefix) + self.ids_starting("changes", prefix)

    def answer_to(self, scope: str, agent: str, request_id: str) -> Outcome | None:
        sql = "SELECT doc FROM requests WHERE scope = ? AND agent = ? AND id = ?"
        doc = self.value(sql, (scope, agent, request_id))
        return load_outcome(doc) if doc else None

    def keep_answer(self, scope: str, agent: str, request_id: str, outcome: Outcome) -> None:
        self.db.rows("INSERT INTO requests VALUES (?, ?, ?, ?)", (scope, agent, request_id, dump(outcome)))
