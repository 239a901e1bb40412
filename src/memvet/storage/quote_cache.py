"""Which quotes an edited document still holds, so that it is parsed once for each edit and not for each prompt.

Only digests are kept, and deleting the folder loses nothing.
"""

import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from memvet.model.errors import MemvetError
from memvet.model.record import digest_of
from memvet.sources.reader import SourceFile
from memvet.storage.atomic import write_file


def holds(home: Path, document: SourceFile, quote: str, others: Callable[[], Iterable[str]]) -> bool:
    """`others` gives the other quotes from it, which are looked for while it is open."""
    path = home / "cache" / "quotes" / digest_of(str(document.path))
    known: dict[str, bool] = {}
    with suppress(OSError, ValueError, TypeError, KeyError):
        known = dict(json.loads(path.read_bytes())[document.digest])
    if _key(quote) not in known:
        quotes = {quote, *others()}
        try:
            known |= {_key(each): document.holds(each) for each in quotes}
        except MemvetError:
            known |= dict.fromkeys(map(_key, quotes), False)
        with suppress(OSError):
            write_file(path, json.dumps({document.digest: known}), durable=False)
    return known[_key(quote)]


def _key(quote: str) -> str:
    return digest_of(quote)[:12]
