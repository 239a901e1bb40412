"""Changing the owner's settings, on the record."""

from pathlib import Path

from memvet.core.admit import authority
from memvet.frozen import replace
from memvet.language.messages import tr
from memvet.model.config import Config
from memvet.model.errors import MemvetError, refuse
from memvet.storage import config
from memvet.storage.folder import outbox, page_writer
from memvet.storage.store import Store


def configure(store: Store, name: str, value: object) -> Config:
    refuse(authority.secrets(str(value)))
    # The write lock keeps two changes from losing one another.
    with store.ledger.transaction():
        changed = config.change(store.home, name, value)
        store.log(store.owner, "config", setting=name)
        if name in ("profile_file", "language"):
            page_writer.reconfigured(replace(store, config=changed), store.config.profile_file)
    outbox.flush(replace(store, config=changed))
    return changed


def allow(store: Store, given: Path, allowed: bool) -> Config:
    path = (store.cwd / given.expanduser()).resolve()
    if allowed and not path.exists():
        message = tr(f"There is no {path}. Check the path.", f"{path} 不存在。请检查路径。")
        raise MemvetError("bad_path", message)
    others = [each for each in store.config.allowed if each != str(path)]
    return configure(store, "allowed", [*others, str(path)] if allowed else others)
