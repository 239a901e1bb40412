"""When something happened and how long it took, no more exactly than the owner said."""

import re
from datetime import date

from memvet.model.errors import MemvetError, shown
from memvet.model.record import Evidence
from memvet.model.time import day_of
from memvet.people.items import Item
from memvet.store import Store
from memvet.text import numbers
from memvet.text.dates import find_dates
from memvet.text.fold import fold
from memvet.text.language import tr
from memvet.text.quotes import find_quote


def _day_said(store: Store, cited: Evidence) -> date:
    message = store.ledger.messages.get(cited.message_id or "")
    return date.fromisoformat(day_of(message.at if message else store.now()))


def refuse_unsaid(store: Store, item: Item) -> None:
    """A date or a duration in the headline needs a quote just as much."""
    said, quotes = _day_said(store, item.source[0]), " | ".join(each.quote or "" for each in item.source)
    days = {(s.first, s.last) for e in item.source for s in find_dates(e.quote or "", _day_said(store, e))}
    lengths = {value.amount for value in numbers.values(quotes) if value.unit == "second"}
    for span in find_dates(item.text, said):
        words = item.text[span.start : span.end]
        if (span.first, span.last) not in days and fold(words) not in fold(quotes):
            raise _not_in_quote("occurred_at", words)
    for value in numbers.values(item.text):
        if value.unit == "second" and value.amount not in lengths:
            raise _not_in_quote("duration", item.text[value.start : value.end])


def when(store: Store, item: Item, backing: list[Evidence]) -> dict[str, str]:
    """A day only where the owner named one. Anything vaguer stays in their words, with the day they said it."""
    given = item.occurred_at or ""
    for cited in backing:
        said, quote = _day_said(store, cited), cited.quote or ""
        meant = [(span.first, span.last) for span in find_dates(given, said)]
        alike = [quote[s.start : s.end] for s in find_dates(quote, said) if [(s.first, s.last)] == meant]
        words = given if find_quote(fold(given), fold(quote)) is not None else next(iter(alike), None)
        if words is None:
            continue
        hedged = re.search(
            r"(?i)\b(?:around|about|maybe|or|before|after|since)\b|左右|前后|大概|好像|或", quote
        )
        exact = len(meant) == 1 and meant[0][0] == meant[0][1] <= said and not hedged
        return (
            {"occurred_at": meant[0][0].isoformat()}
            if exact
            else {"occurred_at": words, "said_on": str(said)}
        )
    raise _not_in_quote("occurred_at", given)


def how_long(item: Item, backing: list[Evidence]) -> dict[str, str]:
    given = item.duration or ""
    amounts = {(value.amount, value.unit) for value in numbers.values(given)}
    for quote in (each.quote or "" for each in backing):
        said = {(value.amount, value.unit) for value in numbers.values(quote)}
        if find_quote(fold(given), fold(quote)) is not None or (amounts and amounts <= said):
            return {"duration": given}
    raise _not_in_quote("duration", given)


def _not_in_quote(field: str, given: str) -> MemvetError:
    return MemvetError(
        "unsupported_field",
        tr(
            f"The quote does not say {shown(given)}. Give {field} in the owner's own words, however vague, or omit it.",
            f"引文中没有说 {shown(given)}。{field} 请照用所有者的原话，哪怕很模糊；或者不填。",
        ),
    )
