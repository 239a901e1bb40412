"""People's records and cards, deferrals, and the counts of abstentions."""

import json
from collections.abc import Iterable, Sequence

from memvet.frozen import field, frozen, replace
from memvet.model.cards import Change, Proposal
from memvet.model.record import Message, Record
from memvet.model.serial import dump, load_change, load_record
from memvet.storage.ledger.database import Table

OPEN = ("deferred", "awaiting_confirmation")


@frozen(kw_only=True)
class Deferral:
    """A note to come back to some messages. It holds none of their words."""

    id: str
    status: str  # one of OPEN; then drafted or withdrawn
    person_id: str
    scope: str
    agent: str
    created_at: str
    request: str  # a digest of the request's id
    message_ids: list[str] = field(default_factory=list)
    confirmed_at: str | None = None
    handed_at: str | None = None  # when the clerk last gave it to an agent
    proposal_id: str | None = None


class People(Table):
    def records(self) -> list[Record]:
        """Of every status and scope, oldest first."""
        docs = self.column("SELECT doc FROM records WHERE kind IN ('person', 'alias') ORDER BY seq")
        return [load_record(doc) for doc in docs]

    def names(self) -> set[str]:
        """Every name that a person has had. Far cheaper than their records."""
        docs = map(json.loads, self.column("SELECT doc FROM records WHERE kind IN ('person', 'alias')"))
        return {
            name for doc in docs for name in (doc.get("subject"), doc.get("details", {}).get("name")) if name
        }

    def cards_since(self, at: str) -> list[Proposal]:
        docs = self.column("SELECT doc FROM proposals WHERE type = 'person' AND created_at >= ?", (at,))
        return [Proposal(**json.loads(doc)) for doc in docs]

    def changes(self, state: str) -> list[Change]:
        cards = "SELECT id FROM proposals WHERE type = 'person'"
        sql = f"SELECT doc FROM changes WHERE proposal_id IN ({cards}) AND state = ?"
        return [load_change(doc) for doc in self.column(sql, (state,))]

    def messages_with(self, words: Sequence[str], since: str) -> list[Message]:
        """Oldest first, from every project."""
        holds = " OR ".join("replace(squeezed, ?, '') <> squeezed" for _ in words)
        sql = f"SELECT doc FROM messages WHERE at >= ? AND ({holds}) ORDER BY at"
        return [Message(**json.loads(doc)) for doc in self.column(sql, (since, *words))]

    def release(self, message_ids: Iterable[str]) -> None:
        """Let messages expire again, unless something still rests on them."""
        deferred = {id for each in self.deferrals() if each.status in OPEN for id in each.message_ids}
        for id in set(message_ids) - deferred:
            citing = (f"SELECT 1 FROM {table} WHERE doc LIKE ? LIMIT 1" for table in ("changes", "records"))
            if not any(self.value(sql, (f"%{id}%",)) for sql in citing):
                self.db.rows("UPDATE messages SET cited = 0 WHERE id = ?", (id,))

    def put_deferral(self, deferral: Deferral) -> Deferral:
        self.db.rows(
            "INSERT INTO deferrals VALUES (?, ?, ?) ON CONFLICT (id) DO UPDATE SET doc = excluded.doc",
            (deferral.id, deferral.created_at, dump(deferral)),
        )
        return deferral

    def deferrals(self) -> list[Deferral]:
        """Oldest first."""
        docs = self.column("SELECT doc FROM deferrals ORDER BY created_at, id")
        return [Deferral(**json.loads(doc)) for doc in docs]

    def move_scope(self, old: str, new: str) -> None:
        for deferral in self.deferrals():
            if deferral.scope == old:
                self.put_deferral(replace(deferral, scope=new))

    def abstain(self, code: str) -> None:
        self.db.rows(
            "INSERT INTO abstentions VALUES (?, 1) ON CONFLICT (code) DO UPDATE SET total = abstentions.total + 1",
            (code,),
        )

    def abstentions(self) -> dict[str, int]:
        return dict(self.db.rows("SELECT code, total FROM abstentions"))
