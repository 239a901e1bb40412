"""Traditional characters as simplified ones, so that search finds either by the other."""

from collections.abc import Callable
from functools import cache

# The only traditional characters that GB 2312 has too.
_IN_BOTH = frozenset("乾吒夥後徵拚捱摺於榘菸薹袷醣麴麽")


def simplified(text: str) -> str:
    """A character at a time, so that a word reads the same whatever stands around it."""
    return text if _is_simplified(text) else "".join(map(_character, text))


def _is_simplified(text: str) -> bool:
    # Loading OpenCC would double a hook's time, and most text has no need of it.
    return text.isascii() or (b"?" not in text.encode("gb2312", "replace") and _IN_BOTH.isdisjoint(text))


@cache
def _character(character: str) -> str:
    is_han = "\u3400" <= character <= "\u9fff"
    return _converter()(character) if is_han and not _is_simplified(character) else character


@cache
def _converter() -> Callable[[str], str]:
    from opencc import OpenCC

    convert: Callable[[str], str] = OpenCC("t2s").convert
    return convert
