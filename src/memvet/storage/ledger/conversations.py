"""What hooks keep from one event of a conversation to the next."""

import json
from typing import NamedTuple

from memvet.storage.ledger.database import Table


class Conversation(NamedTuple):
    agent: str
    id: str
    served: tuple[str, ...] = ()  # the records that the agent has been given
    role: str | None = None
    offences: int = 0
    held: tuple[str, ...] = ()  # those that have held a command
    given: tuple[str, ...] = ()  # those that it was given with a file
    history: str = ""  # as the host marked it when `served` began
    quiet: int = 0  # the turns that must pass before the agent is given another hint


class Call(NamedTuple):
    turn: str
    transcript: str
    folder: str = ""  # where the conversation was


class Conversations(Table):
    def get(self, agent: str, id: str) -> Conversation:
        """One that is not stored has only just begun."""
        doc = self.value("SELECT doc FROM conversations WHERE agent = ? AND id = ?", (agent, id))
        kept = json.loads(doc) if doc else {"agent": agent, "id": id}
        return Conversation(
            **kept | {name: tuple(kept.get(name, ())) for name in ("served", "held", "given")}
        )

    def put(self, conversation: Conversation, at: str) -> None:
        self.db.rows(
            "INSERT INTO conversations VALUES (?, ?, ?, ?) "
            "ON CONFLICT (agent, id) DO UPDATE SET at = excluded.at, doc = excluded.doc",
            (conversation.agent, conversation.id, at, json.dumps(conversation._asdict())),
        )

    def last_seen(self, agent: str) -> str | None:
        at: str | None = self.value("SELECT max(at) FROM conversations WHERE agent = ?", (agent,))
        return at

    def forgive(self, agent: str) -> None:
        for id in self.column("SELECT id FROM conversations WHERE agent = ?", (agent,)):
            if (conversation := self.get(agent, id)).offences:
                doc = json.dumps(conversation._replace(offences=0)._asdict())
                self.db.rows("UPDATE conversations SET doc = ? WHERE agent = ? AND id = ?", (doc, agent, id))

    def tie(self, id: str, call: Call, at: str) -> None:
        self.db.rows(
            "INSERT INTO calls VALUES (?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET "
            "at = excluded.at, turn = excluded.turn, transcript = excluded.transcript, folder = excluded.folder",
            (id, at, *call),
        )

    def call(self, id: str) -> Call | None:
        rows = self.db.rows("SELECT turn, transcript, folder FROM calls WHERE id = ?", (id,))
        return Call(*rows[0]) if rows else None

    def expire(self, before: str) -> None:
        for table in ("conversations", "calls"):
            self.db.rows(f"DELETE FROM {table} WHERE at < ?", (before,))
