"""Keeping the pages on disk in step with the ledger."""

from collections.abc import Sequence
from pathlib import Path

from memvet.language.fold import fold
from memvet.language.messages import LANGUAGES
from memvet.language.secrets import mask
from memvet.model.errors import MemvetError
from memvet.model.kinds import PROFILE
from memvet.model.record import Record
from memvet.model.scope import GLOBAL
from memvet.sources.text import read_text
from memvet.storage.atomic import write_file
from memvet.storage.folder import page_file, pages
from memvet.storage.folder.page_file import Line
from memvet.storage.folder.page_merge import Merged, merge, stamp_of
from memvet.storage.folder.pages import Page
from memvet.storage.ledger.files import Unwritten
from memvet.storage.store import Store

_PAGE = "page:"
_EMPTY = stamp_of({})


def queue(store: Store, record: Record) -> list[str]:
    """Note the record's page as due, and return its path if it has one."""
    name = pages.name_for(store, record)
    if record.kind == "topic":
        gone = record.status in ("revoked", "candidate") or record.status_on(store.today()) == "superseded"
        store.ledger.pages.place(record.id, None if gone else name)
    if name:
        queue_page(store, name)
    return [str(store.folder / name)] if name else []


def queue_page(store: Store, name: str) -> None:
    store.ledger.files.queue(Unwritten(_PAGE + name, "", GLOBAL))


def follow(store: Store, due: Sequence[Unwritten]) -> None:
    """Write the pages among what is due. It runs under the write lock."""
    names = {each.id.removeprefix(_PAGE) for each in due if each.id.startswith(_PAGE)}
    profile = store.config.profile_file
    # The profile may have been given another name since it was queued.
    names = {name if name.startswith(f"{pages.TOPICS}/") else profile for name in names}
    for name in sorted(names if (store.folder / profile).exists() else names | {profile}):
        _write(store, Page.load(store, name))


def read(page: Page) -> list[Line] | None:
    """None if the file is missing, empty, or a template in which nothing was written yet."""
    text = read_text(page.path) if page.path.exists() else ""
    if not text.strip():
        return None
    lines = page_file.parse(text)
    is_template = any(line.id == _EMPTY for line in lines) and any(
        _written(lines) == _written(page.template(language)) for language in LANGUAGES
    )
    return None if is_template else lines


def _written(lines: list[Line]) -> list[str]:
    return [line.raw for line in lines if line.raw and line.form != "stamp"]


def _write(store: Store, page: Page) -> None:
    try:
        found = read(page)
    except MemvetError:
        return  # not ours to write over; `sync` and `check` report it
    if found is None and not page.records and page.kinds != PROFILE:
        return
    known = store.ledger.pages
    merged = _put_back(store, page, merge(store, page, found))
    if not merged.edits:
        known.keep_outline(page.name, "", _outline(merged.lines))
    known.stamp(page.name, merged.stamp, merged.listed)
    known.carried_out(page.name, merged.carried_out)
    if (content := page_file.render(merged.lines)) != page_file.render(found or []):
        save(page.path, content)


def save(path: Path, content: str) -> None:
    """With the line ends that the file has."""
    before = path.read_bytes() if path.exists() else b""
    data = (content.replace("\n", "\r\n") if b"\r\n" in before else content).encode()
    if data != before:
        # The owner may keep the file among their notes, and link to it.
        write_file(path.resolve(), data, locked=True)


def _outline(lines: list[Line]) -> str:
    marked = (
        f"{line.bullet}… <!-- {line.id} -->{line.comment}" if line.form == "fact" else line.raw
        for line in lines
    )
    return mask("\n".join(marked))


def keep_for_undo(store: Store, name: str, receipt: str) -> None:
    """If the owner's edit took headings or notes away too, undoing its acceptance brings them back."""
    known, page = store.ledger.pages, store.folder / name
    outline = known.outline(name)
    if outline is None or known.outline(name, receipt) is not None or not page.is_file():
        return
    now = fold(page.read_text(encoding="utf-8", errors="replace"))
    own = (line for line in page_file.parse(outline) if line.form in ("own", "heading"))
    if any(fold(line.raw) not in now for line in own):
        known.keep_outline(name, receipt, outline)


def _put_back(store: Store, page: Page, merged: Merged) -> Merged:
    known = store.ledger.pages
    if not (receipt := known.undone(page.name)):
        return merged
    outline = page_file.parse(known.outline(page.name, receipt) or "")
    known.keep_outline(page.name, receipt, None)
    language = page.language(store, outline)
    lines = [
        page_file.fact(page.records[line.id], language, line) if line.form == "fact" else line
        for line in outline
        if line.form != "fact" or line.id in page.records
    ]
    earlier = merge(store, page, lines)
    # An edit made since is never written over; whichever version gives way is kept.
    stays, goes = (merged, earlier) if merged.edits else (earlier, merged)
    write_file(store.home / "undone" / f"{receipt}-{page.path.name}", page_file.render(goes.lines))
    return stays


def reconfigured(store: Store, before: str) -> None:
    """Follow new settings. `before` is the name that the profile had; a file under its new name stays."""
    name = store.config.profile_file
    old, new = store.folder / before, store.folder / name
    if name != before and old.exists() and (not new.exists() or old.samefile(new)):
        old.rename(new)
        store.ledger.pages.rename(before, name)
    queue_page(store, name)


def unlist(store: Store, records: Sequence[Record]) -> None:
    """Take forgotten conclusions off their topics, and remove each topic that is left with none."""
    conclusions = [each for each in records if each.kind == "topic"]
    for each in conclusions:
        store.ledger.pages.place(each.id, None)
    for name in {pages.name_for(store, each) or "" for each in conclusions}.difference(
        store.ledger.pages.names()
    ):
        _remove_emptied(store, name)


def _remove_emptied(store: Store, name: str) -> None:
    """A topic's name is part of what was forgotten, unless the owner has written more on its page."""
    store.ledger.pages.rename(name, None)
    page = Page.load(store, name)
    guides = {line.raw for language in LANGUAGES for line in page.template(language)}
    if all(line.form in ("heading", "stamp") or line.raw in guides for line in read(page) or ()):
        page.path.unlink(missing_ok=True)
