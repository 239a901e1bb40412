"""A look into the home for help and for the shell's completion. It makes no home, and never fails."""

from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from itertools import islice

from memvet.language.messages import label
from memvet.model.errors import MemvetError
from memvet.storage import config
from memvet.storage.home import LEDGER, Home, home_path
from memvet.storage.ledger import Ledger

# Each a word that could be typed, and what it stands for.
Offers = Iterable[tuple[str, str]]

_MOST = 200


def language() -> str | None:
    """A command that needs the settings reports their fault."""
    with suppress(MemvetError, OSError):
        return config.load(home_path()).language
    return None


def completions(what: str, typed: str) -> Offers:
    """Of the `records`, `cards`, `receipts` or `projects`, those that start with what was typed."""
    with suppress(MemvetError, OSError), closing(Home()) as home:
        if (home.path / LEDGER).exists():
            offers = _OFFERS[what](home.ledger, typed)
            return list(islice((offer for offer in offers if offer[0].startswith(typed)), _MOST))
    return []


def _records(ledger: Ledger, typed: str) -> Offers:
    found = (ledger.records.get(id) for id in ledger.records.ids() if id.startswith(typed))
    return ((record.id, record.text) for record in found if record)


def _cards(ledger: Ledger, typed: str) -> Offers:
    for card in ledger.cards.open():
        changes = ledger.cards.changes(card.id, limit=_MOST)
        yield card.id, card.title or changes[0].text
        if typed or len(changes) > 1:
            yield from ((change.id, change.text) for change in changes)


def _receipts(ledger: Ledger, typed: str) -> Offers:
    return ((each.receipt, label(each.action)) for each in ledger.audit.events(None, _MOST) if each.receipt)


_OFFERS: dict[str, Callable[[Ledger, str], Offers]] = {
    "records": _records,
    "cards": _cards,
    "receipts": _receipts,
    "projects": lambda ledger, typed: ((each.name, "") for each in ledger.projects.all()),
}
