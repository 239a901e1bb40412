"""The owner's captured messages."""

import json
from collections.abc import Sequence
from typing import Any

from memvet.language.fold import squeeze
from memvet.model.record import Message
from memvet.model.serial import dump
from memvet.storage.ledger.database import Table, marks


class Messages(Table):
    def put(self, message: Message) -> None:
        self.db.rows(
            "INSERT INTO messages VALUES (?, ?, ?, ?, 0, ?, ?) "
            "ON CONFLICT (id) DO UPDATE SET scope = excluded.scope, squeezed = excluded.squeezed, doc = excluded.doc",
            (message.id, message.scope, message.at, message.turn, squeeze(message.text), dump(message)),
        )

    def _where(self, condition: str, parameters: Sequence[Any]) -> list[Message]:
        docs = self.column(f"SELECT doc FROM messages WHERE {condition}", parameters)
        return [Message(**json.loads(doc)) for doc in docs]

    def get(self, id: str) -> Message | None:
        return next(iter(self._where("id = ?", (id,))), None)

    def holding(self, quote: str, scopes: Sequence[str]) -> list[Message]:
        """The newest messages in which the quote's characters occur."""
        condition = f"scope IN ({marks(scopes)}) AND replace(squeezed, ?, '') <> squeezed"
        return self._where(f"{condition} ORDER BY at DESC LIMIT 50", (*scopes, squeeze(quote)))

    def latest(self, scope: str, since: str) -> Message | None:
        return next(iter(self._where("scope = ? AND at >= ? ORDER BY at DESC LIMIT 1", (scope, since))), None)

    def since(self, scope: str, since: str = "") -> list[Message]:
        return self._where("scope = ? AND at >= ? ORDER BY at", (scope, since))

    def of_turn(self, turn: str) -> list[Message]:
        return self._where("turn = ? ORDER BY at", (turn,))

    def cite(self, ids: Sequence[str]) -> None:
        """Keep these past their retention."""
        if ids:
            self.db.rows(f"UPDATE messages SET cited = 1 WHERE id IN ({marks(ids)})", ids)

    def expire(self, before: str) -> None:
        self.db.rows("DELETE FROM messages WHERE cited = 0 AND at < ?", (before,))
