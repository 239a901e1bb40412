"""The words that have changed in a repository. A name that is not among them has neither come nor gone."""

import re
from pathlib import Path

from memvet.sources.git import Repository

_WORD = re.compile(r"[^\W\d]+|\d+")
_CHANGED = re.compile(r"(?m)^(?:[-+]|diff --git).*")


def sign(name: str) -> str:
    """A word that any change to the name must have. Of a path, only the last part is sure to be written in full."""
    return max(_WORD.findall(name.rpartition("/")[2].lower()), key=len, default="")


def words_since(root: Path, commit: str) -> tuple[str, set[str] | None]:
    """The commit that is checked out, and the words changed since the other: None if they are unknown or too many."""
    repository = Repository(root)
    patches = repository.patches_since(commit)
    if patches is None:
        return repository.head, None
    return repository.head, {"", *_WORD.findall("\n".join(_CHANGED.findall(patches)).lower())}
