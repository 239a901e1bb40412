"""Copying a home while it is in use."""

import shutil
from pathlib import Path

from memvet.language.messages import tr
from memvet.model.errors import MemvetError
from memvet.model.record import new_id
from memvet.storage import config
from memvet.storage.folder import outbox
from memvet.storage.home import LEDGER
from memvet.storage.store import Store


def backup(store: Store, to: Path | None = None) -> Path:
    """Copy the ledger, the folder and the settings into a new folder, which is itself a home."""
    beside = store.home.with_name(f"{store.home.name}-backups") / store.clock().strftime("%Y%m%d-%H%M%S-%f")
    target = (store.cwd / to.expanduser()).resolve() if to else beside
    if target.is_relative_to(store.home) or (target.exists() and (target.is_file() or any(target.iterdir()))):
        message = tr(
            f"{target} is inside the home, or not empty. Name a new folder.",
            f"{target} 位于记忆库内，或不是空文件夹。请指定一个新的文件夹。",
        )
        raise MemvetError("bad_path", message)
    outbox.flush(store)
    partial = target.with_name(f".{target.name}.{new_id()}.partial")
    partial.mkdir(0o700, parents=True)
    try:
        # The folder first: the ledger may then be ahead of it, which `sync` mends, but never behind.
        if store.folder.exists():
            shutil.copytree(
                store.folder, partial / store.folder.name, ignore=shutil.ignore_patterns(".*.partial")
            )
        for path in (*store.home.glob(config.FILE), *store.home.glob("*.key")):
            shutil.copy(path, partial)
        store.ledger.db.copy_to(partial / LEDGER)
        partial.replace(target)
    finally:
        shutil.rmtree(partial, ignore_errors=True)
    if faults := store.ledger.db.faults():
        message = tr(
            f"The home was copied to {target}, but its ledger is damaged ({faults[0]}), and so is the copy. "
            "Run `memvet rebuild`, then back up again.",
            f"记忆库已复制到 {target}，但账本已损坏（{faults[0]}），副本也一样。请运行 `memvet rebuild` 后重新备份。",
        )
        raise MemvetError("damaged_ledger", message)
    return target
