"""Small named migrations, applied once each and in order."""

import re
from pathlib import Path

from memvet.language.messages import tr
from memvet.model.errors import MemvetError
from memvet.storage.ledger.database import Database

FORMAT = 2

_FOLDER = Path(__file__).with_name("migrations")
# From this one on, traditional characters are indexed as simplified ones.
_FOLDS_TRADITIONAL = "0009_keywords"


def newer_store() -> MemvetError:
    return MemvetError(
        "newer_store",
        tr(
            "This store was written by a newer memvet, and was left untouched. Upgrade memvet to open it.",
            "这个记忆库由更新版本的 memvet 写入，未做任何改动。请升级 memvet 后再打开。",
        ),
    )


def missing(dialect: str, applied: set[str]) -> list[Path]:
    """The migrations still to apply; a store with one that we do not know is refused."""
    known = sorted(path for path in _FOLDER.iterdir() if path.suffixes in ([".sql"], [f".{dialect}", ".sql"]))
    if applied - {path.stem for path in known}:
        raise newer_store()
    return [path for path in known if path.stem not in applied]


def migrate(db: Database) -> None:
    with db.transaction():
        db.rows("CREATE TABLE IF NOT EXISTS migrations (name TEXT PRIMARY KEY)")
        due = missing(db.dialect, {name for (name,) in db.rows("SELECT name FROM migrations")})
        for path in due:
            script = re.sub(r"(?m)^\s*--.*$", "", path.read_text(encoding="utf-8"))
            for statement in filter(str.strip, re.split(r"(?m);$", script)):
                db.rows(statement)
            db.rows("INSERT INTO migrations VALUES (?)", (path.stem,))
        if any(path.stem == _FOLDS_TRADITIONAL for path in due):
            _index_traditional_again(db)


def _index_traditional_again(db: Database) -> None:
    from memvet.language.chinese import simplified
    from memvet.storage.ledger.search import Search

    Search(db).renew(lambda doc: simplified(doc) != doc)
