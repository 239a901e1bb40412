"""What `learn` keeps from one run to the next: ids and times, never words."""

from collections.abc import Iterable

from memvet.storage.ledger.database import Table

# A message was shown to an agent, was passed over by one, or was put on a card.
HANDED, READ, OFFERED = "handed", "read", "offered"
# The owner asked through the prompt; `learn` ran, or was suggested.
ASKED, RAISED = "asked", "raised"


class Learning(Table):
    def states(self, scope: str) -> dict[str, str]:
        return dict(self.db.rows("SELECT id, state FROM learning WHERE scope = ?", (scope,)))

    def mark(self, scope: str, ids: Iterable[str], state: str, at: str) -> None:
        self.db.run_many(
            "INSERT INTO learning VALUES (?, ?, ?, ?) "
            "ON CONFLICT (scope, id) DO UPDATE SET state = excluded.state, at = excluded.at",
            [(scope, id, state, at) for id in set(ids)],
        )

    def pass_over_handed(self, scope: str) -> None:
        self.db.rows("UPDATE learning SET state = ? WHERE scope = ? AND state = ?", (READ, scope, HANDED))

    def note(self, scope: str, what: str, at: str) -> None:
        self.mark(scope, [what], what, at)

    def last(self, scope: str, what: str) -> str:
        return self.value("SELECT at FROM learning WHERE scope = ? AND id = ?", (scope, what)) or ""

    def hints_since(self, scope: str, since: str) -> int:
        """How many captured messages were hinted at, and never cited."""
        sql = "SELECT count(*) FROM messages WHERE scope = ? AND at > ? AND cited = 0 AND doc LIKE ?"
        total: int = self.value(sql, (scope, since, '%"cue":"hint"%'))
        return total
