"""Indexes go out of date with no write: a rule expires, loses its source, or is revoked after a tidy listed it."""

import os
import re
import shlex
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from memvet.core.serve.freshness import Freshness
from memvet.features.tidy.payloads import TidyTable
from memvet.features.transfer.tidied import SECTIONS
from memvet.language.messages import tr
from memvet.model.errors import MemvetError
from memvet.model.record import Record
from memvet.model.reports import Finding
from memvet.sources.text import read_text
from memvet.storage.cache import Cache
from memvet.storage.folder.layout import INDEX
from memvet.storage.store import Store

# A tidied line ends in a comment with its record's id, and memvet's own links to the record's file.
_ID = re.compile(r"(?:<!-- memvet:|[-/])([0-9a-f]{12})(?: -->|\.md\))")


def behind(store: Store) -> Iterator[Finding]:
    """The lines that a tidied file still gives as current. It is the owner's file, so it is only reported."""
    freshness, today = Freshness(store), store.today()
    for path in sorted({TidyTable.of(card).path for card in store.ledger.cards.made_in(store.scope, "tidy")}):
        name = (
            os.path.relpath(path, store.cwd) if Path(path).is_relative_to(store.root or store.cwd) else path
        )
        for line, record in _current(store, Path(path)):
            if record.status_on(today) != "active":
                mend = f"memvet tidy {shlex.quote(name)}"
            elif freshness.is_stale(record):
                mend = f"memvet confirm {record.id} | memvet retire {record.id}"
            else:
                continue
            message = tr(
                f"{name}:{line} still lists a rule as current that no longer holds.",
                f"{name}:{line} 仍把一条已不成立的规则列为当前规则。",
            )
            yield Finding("index_behind", message, mend, record.id)


def renew(store: Store) -> None:
    """Write memvet's own index and profile again, if what they list has expired or is withheld."""
    freshness, today, cache = Freshness(store), store.today(), Cache(store.home, store.folder)
    earlier = [record for id in cache.answers if (record := store.ledger.records.get(id))]
    before = {each.id: cache.answers[each.id] for each in earlier}
    listed = [record for _, record in _current(store, store.folder / INDEX)]
    # Another project's files are looked at from that project.
    withheld = {
        each.id: each.verified_at
        for each in (*listed, *earlier)
        if (freshness.is_stale(each) if each.scope in store.visible() else each.id in before)
    }
    if withheld != before or any(each.status_on(today) != "active" for each in listed):
        from memvet.storage.folder import outbox, page_writer  # most starts write no file

        # With the ledger busy or read-only, it keeps until the next time.
        with suppress(MemvetError):
            with store.ledger.transaction(durable=False):
                outbox.queue_index(store, store.scope)
                page_writer.queue_page(store, store.config.profile_file)
            cache.answers = withheld
            cache.save()
            outbox.flush(store)


def _current(store: Store, path: Path) -> Iterator[tuple[int, Record]]:
    try:
        lines = read_text(path).split("\n")
    except MemvetError:
        return
    is_current = False
    for number, line in enumerate(lines, 1):
        if line.startswith("## "):
            is_current = line[3:].strip() in SECTIONS["current"]
        elif is_current and (ids := _ID.findall(line)) and (record := store.ledger.records.get(ids[-1])):
            yield number, record
