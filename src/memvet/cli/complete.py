"""What the shell offers for an id, a kind or a project. It makes no home, and never fails."""

from collections.abc import Callable, Iterable
from itertools import chain, islice

import click
from click.shell_completion import CompletionItem

from memvet.language.fold import one_line
from memvet.language.messages import label
from memvet.model.errors import MemvetError
from memvet.model.kinds import KINDS
from memvet.storage.home import LEDGER, Home
from memvet.storage.ledger import Ledger

Completer = Callable[[click.Context, click.Parameter, str], list[CompletionItem]]
Offers = Iterable[tuple[str, str]]

_MOST = 200


def _items(offers: Offers, typed: str) -> list[CompletionItem]:
    matching = (offer for offer in offers if offer[0].startswith(typed))
    return [CompletionItem(value, help=one_line(about, 60)) for value, about in islice(matching, _MOST)]


def words(*choices: str) -> Completer:
    return lambda ctx, parameter, typed: _items(((word, "") for word in choices), typed)


def _from_ledger(offers: Callable[[Ledger, str], Offers]) -> Completer:
    def complete(ctx: click.Context, parameter: click.Parameter, typed: str) -> list[CompletionItem]:
        home = Home()
        try:
            return _items(offers(home.ledger, typed), typed) if (home.path / LEDGER).exists() else []
        except (MemvetError, OSError):
            return []
        finally:
            home.close()

    return complete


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


kinds = words(*KINDS)
record_ids = _from_ledger(_records)
card_ids = _from_ledger(_cards)
any_ids = _from_ledger(lambda ledger, typed: chain(_cards(ledger, typed), _records(ledger, typed)))
receipt_ids = _from_ledger(_receipts)
projects = _from_ledger(lambda ledger, typed: ((each.name, "") for each in ledger.projects.all()))
