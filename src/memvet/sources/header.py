"""What a Markdown file says of itself: its front matter, and the files that it applies to."""

import re
from pathlib import PurePath, PurePosixPath
from typing import Any

from memvet.model import limits
from memvet.model.errors import MemvetError
from memvet.sources.text import load_yaml, split_front_matter

# Hosts load a file of this name for the folder that it is in.
_FOR_ITS_FOLDER = re.compile(r"(?:agents?|claude|gemini|qwen)(?:\.local|\.override)?\.md|\.\w+rules")
_HOST_FOLDERS = (".claude", ".cursor", ".github", ".gemini", ".codex", ".windsurf", ".clinerules", ".kiro")
_GLOB_FIELDS = ("paths", "globs", "applyTo", "fileMatchPattern")
_GLOB = re.compile(r"(?:\{[^{}]*\}|[^,\n])+")


def header_lines(text: str) -> int:
    """How many lines the front matter takes."""
    header, rest = split_front_matter(text)
    # A file may also open with a rule, and have another further down.
    if header is None or not re.match(r"(?:#.*\n|\n)*(?:[\w\"'][^\n:]*:|\Z)", header):
        return 0
    return text[: len(text) - len(rest)].rstrip("\n").count("\n") + 1


def read_header(text: str) -> dict[str, Any]:
    """The front matter. Editors do not check it, so a field that is no valid YAML counts as written."""
    block = split_front_matter(text)[0] if header_lines(text) else None
    if not block or len(block) > limits.BODY:
        return {}
    try:
        fields = load_yaml(block)
    except MemvetError:
        pairs = re.findall(r"^([^\s:#-][^:\n]*):(.*(?:\n[ \t-].*)*)", block, re.MULTILINE)
        fields = {name.strip(): value.strip().strip("\"'") for name, value in pairs}
    return fields if isinstance(fields, dict) else {}


def paths_of(name: str | PurePath, header: dict[str, Any]) -> list[str]:
    """The globs of the files that an instruction file applies to; none if it applies to all.

    `name` is relative to the project's root. A file outside it has no folder to apply to.
    """
    path = PurePosixPath(PurePath(name).as_posix())
    parts = () if PurePath(name).is_absolute() else path.parent.parts
    host = next((at for at, part in enumerate(parts) if part in _HOST_FOLDERS), None)
    is_loaded = host is not None or _FOR_ITS_FOLDER.fullmatch(path.name.lower())
    # Only a rules file stands below `.github`; one directly in it is for the workflows.
    if parts[-1:] == (".github",) and _FOR_ITS_FOLDER.fullmatch(path.name.lower()):
        host = None
    folder = "".join(f"{part}/" for part in parts[:host]) if is_loaded else ""
    globs = [] if str(header.get("alwaysApply")).lower() == "true" else _globs(header)
    if not globs or any(glob in ("*", "**", "**/*") for glob in globs):
        return [f"{folder}**"] if folder else []
    # A glob with no folder in it is a file's name, at any depth.
    deep = (glob if "/" in glob or not glob.startswith("*") else f"**/{glob}" for glob in globs)
    return list(dict.fromkeys(glob if glob.startswith(folder) else folder + glob for glob in deep))


def _globs(header: dict[str, Any]) -> list[str]:
    given = next(filter(None, map(header.get, _GLOB_FIELDS)), "")
    text = "\n".join(map(str, given)) if isinstance(given, list) else str(given).strip("[]")
    globs = (each.strip().removeprefix("- ").strip("\"' ").removeprefix("./") for each in _GLOB.findall(text))
    return [glob for glob in globs if glob]
