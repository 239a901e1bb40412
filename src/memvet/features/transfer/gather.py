"""From a path to drafts: which files to read, and in which format."""

import codecs
import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from memvet.features.transfer import (
    basic_memory,
    decisions,
    json_files,
    notes,
    promptx,
    record_files,
    topmind,
    versions,
)
from memvet.features.transfer.drafting import File, Found, Item
from memvet.language.messages import tr
from memvet.model import limits, values
from memvet.model.errors import MemvetError
from memvet.model.reports import Skipped
from memvet.model.results import Progress, no_progress
from memvet.model.tidying import HISTORY
from memvet.sources.header import paths_of
from memvet.sources.outline import imports
from memvet.sources.text import file_digest, read_text
from memvet.storage.folder import layout

READERS: dict[str, Callable[[File], Iterable[Item]]] = {
    "jsonl": json_files.read_jsonl,
    "markdown": notes.read,
    "topmind": topmind.read,
    "promptx": promptx.read,
    "adr": decisions.read,
    "record": record_files.read,
    "mcp": json_files.read_mcp,
    "basic-memory": basic_memory.read,
    "mem0": json_files.read_mem0,
}

_JSON = (".json", ".jsonl", ".ndjson")
_SUFFIXES = (".md", ".markdown", ".mdc", ".dpml", *_JSON)
_TEXT = {".md", ".markdown", ".mdc", ".mdx", ".txt", ".text"}
_INDEXES = ("memory.md", "claude.md", "agents.md", "gemini.md")
_HOPS = 5  # of `@imports`, as far as hosts follow them


def detect(file: File) -> str:
    if file.path.suffix.lower() in _JSON or re.match(r'\s*(?:\[\s*)?\{\s*"', file.text):
        return json_files.detect(file)
    if promptx.is_xml(file):
        return "promptx"
    if topmind.detect(file):
        return "topmind"
    if record_files.detect(file):
        return "record"
    if promptx.detect(file):
        return "promptx"
    if file.path.suffix and not _TEXT.intersection(map(str.lower, file.path.suffixes)):
        raise MemvetError(
            "unknown_format",
            tr(
                f"{file.path} is not Markdown, JSON or PromptX's XML. If it is one of them, name it with --format.",
                f"{file.path} 不是 Markdown、JSON 或 PromptX 的 XML。如果确实是其中之一，请用 --format 指定。",
            ),
        )
    if file.path.name.lower() in _INDEXES:
        return "markdown"
    if basic_memory.detect(file):
        return "basic-memory"
    return "adr" if decisions.detect(file) else "markdown"


@dataclass
class Gathering:
    """Everything that one import reads."""

    today: str
    scope: str
    root: Path | None = None  # files below it are named relative to it
    chosen: str | None = None
    encoding: str | None = None
    progress: Progress = no_progress
    found: list[Found] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    _formats: set[str] = field(default_factory=set)
    _seen: set[Path] = field(default_factory=set)
    _own_folders: list[Path] = field(default_factory=list)
    _size: int = 0

    @property
    def format(self) -> str:
        return "mixed" if len(self._formats) > 1 else next(iter(self._formats))

    def read(self, path: Path) -> None:
        if self.chosen:
            values.one_of(READERS)("format", self.chosen)
        if self.encoding:
            self.encoding = _codec(self.encoding)
        path = Path(os.path.realpath(path))
        if path.name == topmind.CONFIG and path.is_file():
            self._workspace(path.parent)
        elif os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises where permission is denied
            self._folder(path)
        else:
            self._file(path)
        if self.chosen in ("jsonl", "mcp", "mem0") and self.skipped and not self.found:
            first = self.skipped[0]
            mend = tr(
                "No entry is in that format. Leave out --format.", "没有条目符合该格式。请去掉 --format。"
            )
            raise MemvetError("unknown_format", f"{first.path}:{first.line}: {first.reason} {mend}")
        if not self._formats:
            raise MemvetError(
                "nothing_to_import",
                tr(f"{path} holds no memory file that can be read.", f"{path} 中没有可读取的记忆文件。")
                + "".join(f"\n{Path(each.path or '').name}: {each.reason}" for each in self.skipped[:3]),
            )
        versions.link(self.found)

    def _file(self, path: Path, layer: str | None = None, importers: tuple[File, ...] = ()) -> None:
        self._seen.add(path)
        text = read_text(path, limits.IMPORT_FILE, self.encoding)
        # A file that needs its encoding named cannot be read again to see what changed.
        digest = file_digest(text) if not self.encoding or _reads_as(path, text) else None
        file = File(path, self._name(path), text, self.today, self.scope, digest=digest)
        # An imported file is loaded wherever the file that imports it is.
        file = replace(
            file, paths=importers[0].paths if importers else tuple(paths_of(file.name, file.header))
        )
        if notes.is_generated(file):
            self._own_folder(path)
            return
        name = "topmind" if layer else detect(file) if importers else self.chosen or detect(file)
        total = text.count("\n") + 1
        for item in topmind.read(file, layer) if layer else READERS[name](file):
            if isinstance(item, Found):
                self.found.append(item)
                self.progress("read", item.line, total)
            else:
                self.skipped.append(item)
        self._formats.add(name)
        if name == "markdown" and "@" in text and len(importers) < _HOPS:
            self._imported((*importers, file))
        if name == "markdown" and path.name.lower() == "memory.md":
            for link in notes.linked(file):
                if os.path.isfile(path.parent / link):  # noqa: PTH113 - a link may be no valid path
                    self._among(path.parent / link, path.parent)

    def _imported(self, importers: tuple[File, ...]) -> None:
        """The text files that the last of these has its host load."""
        file, top = importers[-1], importers[0].path
        within = self.root if self.root and top.is_relative_to(self.root) else top.parent
        alone = {
            line
            for each in file.outline.entries
            if each.is_import
            for line in range(each.first, each.last + 1)
        }
        for line, named in imports(file.text):
            path = file.path.parent / os.path.expanduser(named)  # noqa: PTH111 - `~nobody` is no error
            if os.path.isfile(path) and (line in alone or path.suffix.lower() in _TEXT):  # noqa: PTH113
                self._among(path, within, importers=importers)
            elif line in alone:
                self.skipped.append(
                    file.skip(line, tr(f"There is no file {named}.", f"文件 {named} 不存在。"))
                )

    def _own_folder(self, index: Path) -> None:
        """In a folder that memvet wrote, the index and the pages only repeat the record files."""
        self._own_folders.append(index.parent)
        self._pass_over(index, _not_a_record())
        for path in sorted(layout.record_files(index.parent)):
            self._among(path, index.parent)

    def _among(
        self, path: Path, folder: Path, layer: str | None = None, importers: tuple[File, ...] = ()
    ) -> None:
        """Read one of a folder's files. If it cannot be read, the others still are."""
        real = Path(os.path.realpath(path))
        if real in self._seen:
            return
        if not real.is_relative_to(folder):
            self._pass_over(path, tr(f"It leads outside {folder}.", f"它指向 {folder} 之外。"))
            return
        try:
            self._size += real.stat().st_size
            self._file(real, layer, importers)
        except (MemvetError, OSError) as error:
            self._pass_over(path, str(error))
        limits.within_bytes(str(folder), self._size, limits.IMPORT_FILE)

    def _folder(self, folder: Path) -> None:
        for path in self._walk(folder):
            if path.name == topmind.CONFIG:
                self._workspace(path.parent)
            elif path not in self._seen and any(map(path.is_relative_to, self._own_folders)):
                self._pass_over(path, _not_a_record())
            elif path.suffix.lower() in _SUFFIXES:
                self._among(path, folder)
            else:
                self._pass_over(path, tr("Not a memory file.", "不是记忆文件。"))

    def _workspace(self, root: Path) -> None:
        folder, layers = topmind.places(root, self.encoding)
        if not Path(os.path.realpath(folder)).is_relative_to(root):
            self._pass_over(folder, tr(f"It leads outside {root}.", f"它指向 {root} 之外。"))
            return
        for path in self._walk(folder, workspaces=False):
            within = (name for name, places in layers.items() if any(map(path.is_relative_to, places)))
            if (layer := next(within, None)) and path.suffix.lower() == ".md":
                self._among(path, root, layer)
            else:
                reason = tr("Not the profile, a reflection or a topic.", "不是个人情况、回顾或主题。")
                self._pass_over(path, reason)

    def _walk(self, folder: Path, workspaces: bool = True) -> Iterator[Path]:
        def unreadable(error: OSError) -> None:
            self._pass_over(Path(error.filename), error.strerror or str(error))

        for place, folders, names in os.walk(folder, onerror=unreadable):
            if workspaces and topmind.CONFIG in names:
                # The rest of a workspace is the owner's notes, not memory.
                folders[:], names = [], [topmind.CONFIG]
            folders[:] = sorted(name for name in folders if _may_hold_memory(Path(place, name)))
            yield from (Path(place, name) for name in sorted(names) if not name.startswith("."))

    def _pass_over(self, path: Path, reason: str) -> None:
        self.skipped.append(Skipped(1, reason, self._name(path)))

    def _name(self, path: Path) -> str:
        named = path.relative_to(self.root) if self.root and path.is_relative_to(self.root) else path
        return os.fsencode(named.as_posix()).decode(errors="replace")


def _not_a_record() -> str:
    return tr("Of memvet's own folder, only record files are read.", "memvet 自己的文件夹中只读取记录文件。")


def _codec(name: str) -> str:
    try:
        return codecs.lookup(name).name.removesuffix("-sig")
    except (LookupError, ValueError):
        raise values.bad_value(
            "encoding", "a name such as utf-8 or big5", "编码名称，如 utf-8 或 big5"
        ) from None


def _may_hold_memory(folder: Path) -> bool:
    if folder.parent.name == ".promptx":
        return folder.name == "memory"
    # Tidy keeps the originals of an index in memory-history.
    hidden = folder.name.startswith(".") and folder.name not in (".memory", ".promptx")
    return not hidden and folder.name not in ("node_modules", HISTORY)


def _reads_as(path: Path, text: str) -> bool:
    try:
        return read_text(path, limits.IMPORT_FILE) == text
    except MemvetError:
        return False
