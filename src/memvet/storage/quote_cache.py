"""Which quotes an edited document still holds, so that it is parsed once for each edit and not for each prompt.

Only digests are kept, and deleting the folder loses nothing.
"""

import json
from contextlib import suppress

from memvet.model.errors import MemvetError
from memvet.model.record import Evidence, digest_of
from memvet.sources.reader import SourceFile
from memvet.storage.atomic import write_file
from memvet.storage.store import Store


def holds(store: Store, document: SourceFile, cited: Evidence) -> bool:
    path, quote = store.home / "cache" / "quotes" / digest_of(str(document.path)), cited.quote or ""
    known: dict[str, bool] = {}
    with suppress(OSError, ValueError, TypeError, KeyError):
        known = dict(json.loads(path.read_bytes())[document.digest])
    if _key(quote) not in known:
        # While it is open, the other records' quotes from it are looked for too.
        others = (
            each for record in store.ledger.records.perishable(store.visible()) for each in record.source
        )
        quotes = {quote, *(each.quote for each in others if each.quote and each.path == cited.path)}
        try:
            known |= {_key(each): document.holds(each) for each in quotes}
        except MemvetError:
            known |= dict.fromkeys(map(_key, quotes), False)
        with suppress(OSError):
            write_file(path, json.dumps({document.digest: known}), durable=False)
    return known[_key(quote)]


def _key(quote: str) -> str:
    return digest_of(quote)[:12]
