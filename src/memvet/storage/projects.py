"""Finding a project in the ledger, and entering it on first sight."""

import re
from contextlib import suppress
from itertools import count
from pathlib import Path
from unicodedata import normalize

from memvet.frozen import replace
from memvet.model import limits, values
from memvet.model.errors import MemvetError
from memvet.model.record import new_id
from memvet.model.scope import Project, read_name
from memvet.sources.text import read_text
from memvet.storage.identity import MARKER, Place, locate
from memvet.storage.ledger import Ledger


def known_at(ledger: Ledger, place: Place) -> Project | None:
    return next(filter(None, map(ledger.projects.with_key, place.keys)), None)


def project_at(ledger: Ledger, place: Place) -> Project:
    known = known_at(ledger, place)
    project = _seen_at(ledger, place, known)
    if project != known:
        # A reader in a read-only home still needs an answer.
        with suppress(MemvetError), ledger.transaction():
            project = _seen_at(ledger, place, known_at(ledger, place))
            ledger.projects.put(project)
    return project


def project_named(ledger: Ledger, name: str) -> Project:
    """The project of that name; a new one enters the ledger with its first write."""
    name = read_name(name)
    return ledger.projects.named(name) or Project(new_id(), name)


def shared_with(project: Project, root: Path) -> list[str]:
    """The remotes of other clones in the project, if they and this one have all left the first remote."""
    remotes = [key.removeprefix("remote:") for key in project.keys if key.startswith("remote:")]
    # A fork, a move or an alias keeps the repository's own name.
    moved_to = {_own_name(each): each for each in remotes if _own_name(each) != _own_name(remotes[0])}
    if len(moved_to) < 2 or sum(key.startswith("git:") for key in project.keys) < 2:
        return []
    place = locate(root)
    ours = _own_name(place.keys[0]) if place else ""
    return [each for name, each in moved_to.items() if name != ours] if ours in moved_to else []


def _own_name(remote: str) -> str:
    return remote.rpartition("/")[2]


def project_files(folder: Path) -> list[Path]:
    return sorted(folder.glob(f"projects/*/{MARKER}"))


def read_project(path: Path) -> Project:
    import tomllib

    try:
        data = tomllib.loads(read_text(path, limits.RECORD_FILE))
    except (ValueError, RecursionError) as error:
        raise MemvetError("bad_project_file", str(error)) from None
    id, name, root, closed_at = (
        values.label(key, data.get(key, "")) for key in ("id", "name", "root", "closed_at")
    )
    keys = [values.label("keys", key) for key in data["keys"]] if isinstance(data.get("keys"), list) else []
    return Project(
        id or new_id(), read_name(name), keys, root or None, closed_at or None, off=data.get("off") is True
    )


def recover_projects(ledger: Ledger, folder: Path) -> None:
    """For a new ledger beside an old folder, so that what is saved before a rebuild lands in the right project."""
    for path in project_files(folder):
        with suppress(MemvetError), ledger.transaction():
            project = read_project(path)
            if not (ledger.projects.get(project.id) or ledger.projects.named(project.name)):
                ledger.projects.put(project)


def _seen_at(ledger: Ledger, place: Place, known: Project | None) -> Project:
    project = known or _first_seen(ledger, place)
    unclaimed = [key for key in place.keys if key not in project.keys and not ledger.projects.with_key(key)]
    root = project.root if project.root and Path(project.root).is_dir() else str(place.root)
    return replace(project, keys=project.keys + unclaimed, root=root)


def _first_seen(ledger: Ledger, place: Place) -> Project:
    base = read_name(
        re.sub(r"[^\w .+@-]", "-", normalize("NFKC", place.name)).strip(" .+@-")[:56] or "project"
    )
    named = ledger.projects.named(base)
    # `--project api` and the one folder called api mean the same project.
    if named and not named.keys and not named.closed_at and named.root in (None, str(place.root)):
        return named
    names = (base if number == 1 else f"{base}-{number}" for number in count(1))
    return Project(new_id(), next(name for name in names if not ledger.projects.named(name)))
