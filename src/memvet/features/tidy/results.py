"""How a tidy names a file."""

from pathlib import Path

from memvet.language.secrets import mask
from memvet.storage.store import Store


def shown_path(store: Store, path: Path) -> str:
    base = next((each for each in (store.root, store.cwd) if each and path.is_relative_to(each)), None)
    return mask(path.relative_to(base).as_posix() if base else str(path))
