"""Where each file goes. A record's path never changes while its scope stays."""

import re
from collections.abc import Iterator
from pathlib import Path

from memvet.language.fold import fold
from memvet.model.kinds import PRIVATE
from memvet.model.kinds.person import is_discreet
from memvet.model.period import is_period
from memvet.model.record import Record, digest_of
from memvet.model.scope import GLOBAL, project_of
from memvet.storage.identity import MARKER, REPO_FOLDER, marker_of
from memvet.storage.store import Store

INDEX = "MEMORY.md"
# Among a record's details: none of its words may stand in its file's name.
BY_ID_ALONE = "file_name"

_STANDING = ("active", GLOBAL, "reflection", None)
WINDOWS_RESERVED = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?")


def slug(text: str, width: int = 40) -> str:
    """Words that are safe in a file's name on every system."""
    return "-".join(re.findall(r"[^\W_]+", text[: width * 3].lower()))[:width].rstrip("-")


def lone_slug(text: str) -> str:
    """A slug that is a whole name, with no id beside it. C, C++ and C# stay apart."""
    words = slug(re.sub(r"(?<=\w)#", "sharp", fold(text)).replace("+", "p"))
    return (
        f"{words or 'topic'}-{digest_of(text)[:6]}"
        if not words or WINDOWS_RESERVED.fullmatch(words)
        else words
    )


def project_folder(name: str) -> str:
    unsafe = WINDOWS_RESERVED.fullmatch(name) or name.endswith(".") or len(name.encode()) > 200
    return f"projects/{slug(name)}-{digest_of(name)[:6]}" if unsafe else f"projects/{name}"


def project_path(name: str) -> str:
    return f"{project_folder(name)}/{MARKER}"


def record_path(record: Record, *, shared: bool = False) -> str:
    """Relative to the home's folder or, if `shared`, to a repository's."""
    if record.kind == "person":
        return f"people/{record.id}.md"
    if record.kind == "reflection" and is_period(period := record.subject or ""):
        # Its key lets only one reflection on a period stand, and that one has the period's own name.
        stands = (record.status, record.scope, record.key, record.valid_until) == _STANDING
        return f"periodic/{period[:4]}/{period if stands else f'{period}-{record.id}'}.md"
    words = "" if BY_ID_ALONE in record.details else slug(record.text)
    project = None if shared else project_of(record.scope)
    return f"{project_folder(project) if project else 'records'}/{words or 'record'}-{record.id}.md"


def base_of(store: Store, root: str) -> Path:
    """The folder under a repository's root, or the home's if the root is empty."""
    return Path(root, REPO_FOLDER) if root else store.folder


def repository_of(store: Store, scope: str) -> str | None:
    """The root of the repository that keeps this scope's records, if `init` was run there."""
    root = store.root_of(scope)
    if not root or not marker_of(root).is_file():
        return None
    project, base = store.project_in(scope), root / REPO_FOLDER
    # A cloned repository must not be able to steer our writes elsewhere with a link.
    linked = base.is_symlink() or (base / "records").is_symlink()
    return str(root) if project and not linked and _marks(root, project.keys) else None


def _marks(root: Path, keys: list[str]) -> bool:
    marker = marker_of(root).read_text(encoding="utf-8", errors="replace")
    return any(key.removeprefix("marker:") in marker for key in keys if key.startswith("marker:"))


def is_shared(record: Record) -> bool:
    return record.kind not in PRIVATE and not is_discreet(record) and project_of(record.scope) is not None


def record_files(base: Path) -> Iterator[Path]:
    nested = sorted((*base.glob("projects/*/"), *base.glob("periodic/*/")))
    for folder in (base / "records", base / "people", *nested):
        if folder.is_dir():
            yield from (path for path in folder.iterdir() if path.suffix == ".md" and path.name[0] != ".")
