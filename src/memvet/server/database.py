"""Opening a team's ledger, and the store that a token's member has on it."""

import os
from contextlib import nullcontext
from pathlib import Path

from memvet.language.messages import tr
from memvet.memory import Memory
from memvet.model.errors import MemvetError
from memvet.model.failures import disk_errors
from memvet.model.scope import read_name
from memvet.model.time import instant, system_clock
from memvet.storage.config import Config
from memvet.storage.home import TEAM, home_path
from memvet.storage.ledger import Ledger
from memvet.storage.ledger.sqlite import SQLite
from memvet.storage.ledger.tokens import Token
from memvet.storage.store import Member, Store

# Saving without a card would be an agent's token deciding.
_CONFIG = Config(writeback="confirm", capture=False)
# Nothing can be read or written under this path.
_NOWHERE = Path(os.devnull)


def default_database() -> Path:
    """Apart from the owner's own ledger."""
    return home_path() / TEAM / "server.db"


def open_ledger(address: str | None) -> Ledger:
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
            "PostgreSQL needs an extra. Install memvet again as `memvet[postgres]`, or from a clone as `.[postgres]`.",
            "使用 PostgreSQL 需要额外组件。请以 `memvet[postgres]` 重新安装；从克隆的仓库安装则写 `.[postgres]`。",
        )
        raise MemvetError("missing_extra", message) from None
    return Ledger(Postgres(url))


def now() -> str:
    return instant(system_clock())


def store_for(ledger: Ledger, token: Token, name: str | None) -> Store:
    """Confined to that project. With none named, the caller must confine it, as the page does."""
    if name is None:
        return Store(_NOWHERE, ledger, system_clock, _CONFIG, _NOWHERE, member=Member(token.member))
    project = ledger.projects.named(read_name(name)) if token.covers(name) else None
    if project is None:
        message = tr(
            "There is no such project for this token. Check its name, or ask for a token that covers it. "
            "A new project is made by naming it in `memvet token create --project`.",
            "这个令牌下没有这样的项目。请核对名称，或申请适用于该项目的令牌。"
            "新项目在 `memvet token create --project` 中首次提到时建立。",
        )
        raise MemvetError("unknown_project", message)
    within = ledger.within(project.scope)
    return Store(_NOWHERE, within, system_clock, _CONFIG, _NOWHERE, project, None, True, Member(token.member))


class Served(Memory):
    """A member's store as the handle that the page takes."""

    def __init__(self, store: Store) -> None:
        self._store = lambda: nullcontext(store)
