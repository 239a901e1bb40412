"""A team's tokens and the page's sessions. Only digests are stored; the secrets are random, so none is guessed."""

import hashlib
import json
import secrets

from memvet.frozen import replace
from memvet.model.access import Token
from memvet.model.record import new_id
from memvet.storage.ledger.database import Table

_COLUMNS = "id, member, access, projects, created_at, revoked_at"


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def for_agents(secret: str) -> str:
    """The same token with an agent's access alone. The secret cannot be worked out from it."""
    return f"memvet_{_digest(f'agent {secret}')[:48]}"


class Tokens(Table):
    def create(self, member: str, access: str, projects: list[str], at: str) -> tuple[Token, str]:
        """The token, and its secret, which cannot be had again."""
        token, secret = Token(new_id(), member, access, projects, at), f"memvet_{secrets.token_hex(24)}"
        row = (token.id, _digest(for_agents(secret)), member, access, json.dumps(projects), at)
        self.db.rows("INSERT INTO tokens VALUES (?, ?, ?, ?, ?, ?, NULL)", row)
        return token, secret

    def _where(self, condition: str, *parameters: str) -> list[Token]:
        rows = self.db.rows(f"SELECT {_COLUMNS} FROM tokens WHERE {condition}", parameters)
        return [Token(id, who, access, json.loads(named), *times) for id, who, access, named, *times in rows]

    def all(self) -> list[Token]:
        return self._where("1 = 1 ORDER BY created_at")

    def with_secret(self, secret: str) -> Token | None:
        """One row answers to both of a token's forms, so they are revoked together."""
        valid = "digest = ? AND revoked_at IS NULL"
        if whole := self._where(valid, _digest(for_agents(secret))):
            return whole[0]
        return next((replace(each, access="agent") for each in self._where(valid, _digest(secret))), None)

    def revoke(self, id: str, at: str) -> None:
        self.db.rows("UPDATE tokens SET revoked_at = coalesce(revoked_at, ?) WHERE id = ?", (at, id))

    def sign_in(self, token: Token, now: str, until: str) -> str:
        secret = secrets.token_urlsafe(24)
        self.db.rows("DELETE FROM sessions WHERE ends_at < ?", (now,))
        self.db.rows("INSERT INTO sessions VALUES (?, ?, ?)", (_digest(secret), token.id, until))
        return secret

    def signed_in(self, session: str, now: str) -> Token | None:
        condition = "id = (SELECT token_id FROM sessions WHERE digest = ? AND ends_at > ?)"
        return next(iter(self._where(f"{condition} AND revoked_at IS NULL", _digest(session), now)), None)

    def sign_out(self, session: str) -> None:
        self.db.rows("DELETE FROM sessions WHERE digest = ?", (_digest(session),))
