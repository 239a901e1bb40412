"""File paths in prose."""

import re
from fnmatch import fnmatchcase

from memvet.language.patterns import regex

# In code spans, where a name may hold spaces; between punctuation; and as ASCII amid Chinese.
_FORMS = (r"`([^`\n]{1,200})`", r"[^\s`\"'()\[\]<>,;:#|，。；：、（）“”「」]+", r"[\w./\\@+-]+")
_UNDOTTED = ("makefile", "dockerfile", "readme", "license", "justfile", "gemfile")


def named_paths(text: str) -> list[str]:
    """What might be a path. The caller finds out which are."""
    words = (
        word.replace("\\", "/").strip("*").rstrip(".!?")
        for form in _FORMS
        for word in regex(form).findall(text)
    )
    paths = (word for word in words if "." in word or "/" in word or word.lower() in _UNDOTTED)
    return list(dict.fromkeys(path.removeprefix("./") for path in paths if len(path) <= 200))


def patched_files(patch: str) -> list[str]:
    """The files that a patch in Codex's format changes."""
    named = re.findall(r"(?m)^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)", patch)
    return [name.strip() for name in named]


def covers(pattern: str, path: str) -> bool:
    """Whether a record's path or glob takes in the file or folder, which may be named by its last parts."""
    pattern, path = pattern.replace("\\", "/").removeprefix("./").strip("/"), path.rstrip("/")
    globs = {pattern, pattern.replace("**/", ""), pattern.rstrip("*/") or "*"}
    if any(fnmatchcase(path, each) for glob in globs for each in (glob, f"{glob}/*")):
        return True
    return "*" not in pattern and pattern.endswith(f"/{path}")
