"""The language of messages. Each message is written in both languages where it is used."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

LANGUAGES = ("en", "zh")

_chosen: ContextVar[str | None] = ContextVar("language", default=None)


def language() -> str:
    if chosen := _chosen.get():
        return chosen
    names = ("MEMVET_LANG", "LC_ALL", "LC_MESSAGES", "LANG")
    locale = next((value for name in names if (value := os.environ.get(name))), "")
    return "zh" if locale.lower().startswith("zh") else "en"


def tr(english: str, chinese: str) -> str:
    return chinese if language() == "zh" else english


@contextmanager
def speaking(chosen: str | None) -> Iterator[None]:
    """Use one language inside the block; None keeps the current one."""
    token = _chosen.set(chosen or _chosen.get())
    try:
        yield
    finally:
        _chosen.reset(token)


def language_of(text: str) -> str:
    """The language that a text is mostly written in. Two Han characters weigh as much as a word."""
    han = len(re.findall("[\u4e00-\u9fff]", text))
    return "zh" if han > len(re.findall("[A-Za-z]{2,}", text)) else "en"
