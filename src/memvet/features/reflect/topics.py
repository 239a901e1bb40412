"""Topics: the pages of topic memory, and working folders among the owner's notes."""

import re
from pathlib import Path

from memvet.core.admit import authority
from memvet.core.decide.write import Write, writing
from memvet.frozen import frozen
from memvet.language.messages import tr
from memvet.model.errors import MemvetError, refuse, shown
from memvet.model.results import Receipt
from memvet.storage.atomic import write_file
from memvet.storage.folder.layout import WINDOWS_RESERVED
from memvet.storage.folder.markdown import inline
from memvet.storage.folder.pages import Page
from memvet.storage.identity import REPO_FOLDER
from memvet.storage.store import Store

_FOLDER_NAME = r'(?!\.)[^/\\:*?"<>|\x00-\x1f]{1,60}(?<!\.)'


@frozen
class Topic:
    name: str
    path: str
    records: list[str]


def topics(store: Store) -> list[Topic]:
    """Those with a conclusion that holds, in every project unless one is named."""
    found = []
    for name in store.ledger.pages.names():
        page = Page.load(store, name)
        current = [
            each.id
            for each in page.records.values()
            if each.status == "active" and (store.may_see(each.scope) or not store.named)
        ]
        if current:
            found.append(Topic(page.subject or "", str(page.path), current))
    return found


def open_topic(store: Store, name: str, path: Path) -> Receipt:
    with writing(store, "topic") as write:
        write_topic(write, name, path)
    return write.receipt()


def write_topic(write: Write, name: str, path: Path) -> None:
    headings = tr("Goal|Open questions|Notes|Conclusions", "目标|待解决的问题|笔记|结论").split("|")
    content = "\n\n".join((f"# {inline(name)}", *(f"## {heading}" for heading in headings)))
    write_file(path, content + "\n", private=False)
    write.touch_file(path, None)


def working_file(store: Store, name: str, category: str | None, notes: Path) -> Path:
    """Where the topic's working folder would have its `topic.md`."""
    category = category or tr("topics", "专题")
    refuse(authority.secrets(name, category))
    base = (store.cwd / notes.expanduser()).resolve()
    folder = "-".join((store.today().iso[:4], *_part(name).split()))
    path = (base / _part(category) / folder / "topic.md").resolve()
    if (
        not base.is_dir()
        or not path.is_relative_to(base)
        or path.is_relative_to(store.home)
        or REPO_FOLDER in path.parts
    ):
        message = tr(
            f"A topic cannot be opened at {path}. Name an existing folder of your notes, outside memory, with --in.",
            f"无法建立 {path}。请用 --in 指定一个已存在的笔记文件夹，它不能在记忆库内。",
        )
        raise MemvetError("bad_path", message)
    if path.exists():
        message = tr(
            f"{path} is there already. Work in it, or choose another name.",
            f"{path} 已存在。请直接使用，或换一个名称。",
        )
        raise MemvetError("name_taken", message)
    return path


def _part(given: str) -> str:
    name = given.strip()
    if not re.fullmatch(_FOLDER_NAME, name) or WINDOWS_RESERVED.fullmatch(name):
        message = tr(
            f"{shown(given)} cannot name a folder. Use up to 60 characters, with no dot at either end "
            'and none of / \\ : * ? " < > |',
            f'{shown(given)}不能用作文件夹名。至多 60 个字符，首尾不能是句点，且不含 / \\ : * ? " < > |',
        )
        raise MemvetError("bad_name", message)
    return name
