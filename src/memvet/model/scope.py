"""Scopes, projects, and what one reader sees."""

import re
import unicodedata
from typing import NamedTuple

from memvet.frozen import field, frozen
from memvet.language.messages import tr
from memvet.language.secrets import find_secret
from memvet.model.errors import MemvetError, shown
from memvet.model.time import Day

GLOBAL = "global"

_NAME = re.compile(r"\w[\w .+@-]{0,63}")


@frozen
class Project:
    id: str
    name: str
    keys: list[str] = field(default_factory=list)  # what a working directory is recognised by
    root: str | None = None
    closed_at: str | None = None
    trusted: bool = False
    off: bool = False  # nothing is captured or served in it

    @property
    def scope(self) -> str:
        return f"project:{self.name}"


class View(NamedTuple):
    """What a search may return: records of these scopes that hold on the day, and candidates.

    With `history`, records of any status.
    """

    scopes: tuple[str, ...]
    day: Day
    history: bool = False
    kind: str | None = None
    tag: str | None = None
    everywhere: bool = False  # the owner's own search of all projects, in which none overrides another


def project_of(scope: str) -> str | None:
    return scope.removeprefix("project:") if scope.startswith("project:") else None


def read_name(value: str) -> str:
    """The name of a project or a role."""
    name = unicodedata.normalize("NFKC", value[:200]).strip() if isinstance(value, str) else ""
    if not _NAME.fullmatch(name) or find_secret(name):
        raise MemvetError(
            "bad_name",
            tr(
                f"{shown(value)} cannot be a name. Use up to 64 letters, digits, spaces and . _ - + @",
                f"{shown(value)} 不能用作名称。请使用至多 64 个文字、数字、空格或 . _ - + @",
            ),
        )
    return name


def role_scope(role: str) -> str:
    return f"role:{read_name(role).casefold()}"


def read_scope(value: str) -> str:
    """A scope; plain `project` stands for the current one."""
    level, _, name = value.strip().replace("：", ":").partition(":")
    if level in (GLOBAL, "project") and not name:
        return level
    if level == "project":
        return f"project:{read_name(name)}"
    if level == "role":
        return role_scope(name)
    raise MemvetError(
        "bad_scope",
        tr(
            f"{shown(value)} is not a scope. Use global, project:NAME or role:NAME.",
            f"{shown(value)} 不是有效的范围。请使用 global、project:名称 或 role:名称。",
        ),
    )
