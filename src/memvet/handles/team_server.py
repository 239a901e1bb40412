"""A team's database as its server has it: the tokens, the page's sessions, and each member's view of a project."""

import os
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import Any

from memvet.agent import Agent
from memvet.backends.team.witness import MembersClient
from memvet.frozen import replace
from memvet.handles.team_reader import ProjectReader
from memvet.handles.team_writer import ProjectWriter
from memvet.language.messages import tr
from memvet.memory import Memory
from memvet.model.access import Token
from memvet.model.config import Config
from memvet.model.errors import MemvetError, shown
from memvet.model.failures import disk_errors
from memvet.model.record import new_id
from memvet.model.results import Event, Outcome
from memvet.model.scope import Project, read_name
from memvet.model.time import instant, system_clock
from memvet.storage.home import TEAM, home_path
from memvet.storage.ledger import Ledger
from memvet.storage.ledger.sqlite import SQLite
from memvet.storage.ledger.tokens import Tokens
from memvet.storage.store import FileSink, Store

# Nothing can be read or written under this path.
_NOWHERE = Path(os.devnull)


def default_database() -> Path:
    """Apart from the owner's own ledger."""
    return home_path() / TEAM / "server.db"


class TeamServer:
    def __init__(self, database: str | None) -> None:
        self.database, self._ledger = database, _open(database)
        # Under a lock of their own, since signing in, or revoking a token, must not wait for any project.
        self._accounts = self._ledger.within("tokens")
        self._tokens = Tokens(self._accounts.db)

    def close(self) -> None:
        self._ledger.close()

    def ping(self) -> None:
        """Fails if the database does not answer."""
        self._ledger.projects.get("")

    # Tokens

    def create_token(self, member: str, access: str, projects: list[str]) -> tuple[Token, str]:
        """The token and its secret. Naming a project is what makes it; naming none means all, now and later."""
        with self._accounts.transaction():
            names = dict.fromkeys(self._made(read_name(name)).name for name in projects)
            token, secret = self._tokens.create(read_name(member), access, list(names), _now())
            self._log("token_created", token)
        return token, secret

    def _log(self, action: str, token: Token) -> None:
        """In each project that the token opens, where that project's reviewers see it."""
        details = {"member": token.member, "access": token.access, "token": token.id}
        for scope in self.scopes(token):
            self._accounts.audit.log(Event(_now(), "operator", action, scope, details=details))

    def _made(self, name: str) -> Project:
        if not (project := self._accounts.projects.named(name)):
            self._accounts.projects.put(project := Project(new_id(), name))
        return project

    def tokens(self) -> list[Token]:
        return self._tokens.all()

    def revoke_tokens(self, given: str) -> list[Token]:
        """One token by its id, or all of a member's."""
        with self._accounts.transaction():
            chosen = {token.id: token for token in self.tokens() if given in (token.id, token.member)}
            for id in chosen:
                self._tokens.revoke(id, _now())
            for token in (each for each in chosen.values() if not each.revoked_at):
                self._log("token_revoked", token)
        if not chosen:
            message = tr(
                f"No token has the id or member {shown(given)}. `memvet token list` shows them.",
                f"没有 id 或成员为 {shown(given)} 的令牌。可用 `memvet token list` 查看。",
            )
            raise MemvetError("unknown_id", message)
        return [token for token in self.tokens() if token.id in chosen]

    def token_with(self, secret: str) -> Token | None:
        return self._tokens.with_secret(secret)

    # The page's sessions

    def sign_in(self, token: Token, lasts: timedelta) -> str:
        with self._accounts.transaction():
            return self._tokens.sign_in(token, _now(), instant(system_clock() + lasts))

    def signed_in(self, session: str) -> Token | None:
        return self._tokens.signed_in(session, _now())

    def sign_out(self, session: str) -> None:
        self._tokens.sign_out(session)

    # What a token reaches

    def reader(self, token: Token, project: str) -> ProjectReader:
        return ProjectReader(self._store(token, project))

    def writer(self, token: Token, project: str) -> ProjectWriter:
        return ProjectWriter(self._store(token, project))

    def agents(self, token: Token, project: str) -> Callable[[str], Agent]:
        """Makes an agent by its name, for one that has no client of memvet's."""
        return partial(_RemoteAgent, store=self._store(token, project))

    def scopes(self, token: Token) -> tuple[str, ...]:
        return tuple(each.scope for each in self._ledger.projects.all() if token.covers(each.name))

    def memory(self, token: Token) -> Memory:
        """All projects at once, for the page, which confines each visit to the token's `scopes`."""
        return _Served(_members_store(self._ledger, token))

    def _store(self, token: Token, name: str) -> Store:
        project = self._ledger.projects.named(read_name(name)) if token.covers(name) else None
        if project is None:
            message = tr(
                "There is no such project for this token. Check its name, or ask for a token that covers it. "
                "A new project is made by naming it in `memvet token create --project`.",
                "这个令牌下没有这样的项目。请核对名称，或申请适用于该项目的令牌。"
                "新项目在 `memvet token create --project` 中首次提到时建立。",
            )
            raise MemvetError("unknown_project", message)
        within = self._ledger.within(project.scope)
        return replace(_members_store(within, token), project=project, named=True)


def _members_store(ledger: Ledger, token: Token) -> Store:
    # Saving without a card would be an agent's token deciding.
    config = Config(writeback="confirm", capture=False, owner=token.member)
    client = MembersClient(token.member)
    return Store(
        _NOWHERE, ledger, system_clock, config, _NOWHERE, shared=True, witness=client, sink=FileSink()
    )


class _Served(Memory):
    def __init__(self, store: Store) -> None:
        self._store = lambda: nullcontext(store)


class _RemoteAgent(Agent):
    """No client stands between it and the server, so nothing that it quotes has been checked."""

    def __init__(self, name: str, store: Store) -> None:
        super().__init__(name, lambda: nullcontext(store))
        self._writer = ProjectWriter(store)

    def propose(self, /, text: str | None = None, **fields: Any) -> Outcome:
        given = fields.get("source", [])
        source = [
            {**each, "verified": False} if isinstance(each, Mapping) else each
            for each in (given if isinstance(given, list) else [given])
        ]
        fields |= {"text": text, "source": source}
        return self._writer.propose(self.name, **fields)


def _open(address: str | None) -> Ledger:
    """PostgreSQL by its URL, or a SQLite file."""
    if address and address.startswith(("postgresql://", "postgres://")):
        return _postgres(address)
    file = (address or "").removeprefix("sqlite:///")
    if "://" in file:
        message = tr(
            "--database takes postgresql://… or the path of a SQLite file.",
            "--database 应为 postgresql://… 或 SQLite 文件的路径。",
        )
        raise MemvetError("bad_database", message)
    path = Path(file).expanduser().resolve() if file else default_database()
    with disk_errors(path):
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        return Ledger(SQLite(path))


def _postgres(url: str) -> Ledger:
    try:
        from memvet.storage.ledger.postgres import Postgres
    except ImportError:
        message = tr(
            "PostgreSQL needs an extra. In a clone of memvet, install it again as `.[postgres]`.",
            "使用 PostgreSQL 需要额外组件。请在 memvet 的克隆仓库中以 `.[postgres]` 重新安装。",
        )
        raise MemvetError("missing_extra", message) from None
    return Ledger(Postgres(url))


def _now() -> str:
    return instant(system_clock())
