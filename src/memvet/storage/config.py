"""The owner's settings in config.toml."""

import os
import re
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from memvet.language.messages import LANGUAGES, tr
from memvet.model import limits, values
from memvet.model.config import Config
from memvet.model.errors import MemvetError, all_of, refuse
from memvet.model.values import Reader
from memvet.sources.text import read_bytes
from memvet.storage.atomic import write_file

FILE = "config.toml"
HEADER = "# memvet's settings: see `memvet config get`. memvet 的设置：见 `memvet config get`。\n"


def _markdown_name(name: str, value: object) -> str:
    file = values.label(name, value)
    if not re.fullmatch(r"\w[\w .-]{0,60}\.md", file) or file.lower() == "memory.md":
        raise values.bad_value(name, "a file name such as profile.md", "形如 profile.md 的文件名")
    return file


_READERS: dict[str, Reader] = {
    "writeback": values.one_of(("confirm", "auto", "scored")),
    "min_score": lambda name, value: values.number(name, value, 0, 10),
    "capture": values.flag,
    "retention_days": lambda name, value: int(values.number(name, value, 1, 36_500)),
    "context_budget": lambda name, value: int(values.number(name, value, 200, 1_000_000)),
    "language": values.one_of(LANGUAGES),
    "owner": values.label,
    "profile_file": _markdown_name,
    "semantic_model": values.label,
    "sync_remote": values.label,
    "sync_people": values.flag,
    "allowed": lambda name, value: [os.path.expanduser(each) for each in values.labels(name, value)],  # noqa: PTH111
}


def _checked(given: Mapping[str, Any]) -> dict[str, Any]:
    found, problems = values.read_fields(given, _READERS)
    refuse(all_of(problems))
    return found


def _broken(path: Path, error: Exception) -> MemvetError:
    if isinstance(error, UnicodeError):
        message = tr(
            f"{path} is not in UTF-8. Save it as UTF-8.", f"{path} 不是 UTF-8 编码。请另存为 UTF-8。"
        )
    else:
        message = tr(
            f"{path}: {error} Mend the file in an editor.", f"{path}：{error} 请用编辑器修正这个文件。"
        )
    return MemvetError("bad_config", message)


def _bytes(path: Path) -> bytes:
    return read_bytes(path, limits.RECORD_FILE) if path.exists() else HEADER.encode()


def load(home: Path) -> Config:
    return _parse(home / FILE, _bytes(home / FILE))


@lru_cache(maxsize=8)
def _parse(path: Path, data: bytes) -> Config:
    if data == HEADER.encode():
        return Config()
    import tomllib

    try:
        return Config(**_checked(tomllib.loads(data.decode("utf-8-sig"))))
    except (ValueError, RecursionError, MemvetError) as error:
        raise _broken(path, error) from None


def change(home: Path, name: str, value: object) -> Config:
    """Set one setting, or reset it with an empty value. Comments and other settings stay."""
    import tomlkit

    checked = _checked({name: value})
    path = home / FILE
    try:
        document = tomlkit.parse(_bytes(path).decode("utf-8-sig"))
    except ValueError as error:
        raise _broken(path, error) from None
    if name in checked:
        document[name] = checked[name]
    else:
        document.pop(name, None)
    write_file(path.resolve(), tomlkit.dumps(document))
    return load(home)
