"""When something happened and how long it took, no more exactly than the owner said."""

import re
from collections.abc import Iterator
from datetime import date, timedelta

from memvet.features.people.items import Item
from memvet.language import numbers
from memvet.language.dates import find_dates, weekdays
from memvet.language.fold import fold
from memvet.language.messages import tr
from memvet.language.quotes import find_quote
from memvet.model.errors import MemvetError, shown
from memvet.model.record import Evidence
from memvet.model.time import day_of
from memvet.storage.store import Store

_TODAY = r"(?i)\b(?:this (?:morning|afternoon|evening)|tonight|just now)\b|今[早晨晚]|刚才|刚刚"
_HEDGE = (
    r"(?i)\b(?:(?:around|about|before|after|since)(?: the)? {0}|maybe|perhaps|or)\b|左右|前后|大概|好像|或"
)


def _day_said(store: Store, cited: Evidence) -> date:
    message = store.ledger.messages.get(cited.message_id or "")
    return date.fromisoformat(day_of(message.at if message else store.now()))


def refuse_unsaid(store: Store, item: Item) -> None:
    """A date or a duration in the headline needs a quote just as much."""
    said, quotes = _day_said(store, item.source[0]), " | ".join(each.quote or "" for each in item.source)
    days = {days for each in item.source for _, days in _times(each.quote or "", _day_said(store, each))}
    for span in find_dates(item.text, said):
        words = item.text[span.start : span.end]
        if (span.first, span.last) not in days and fold(words) not in fold(quotes):
            raise _not_in_quote("occurred_at", words)
    for value in numbers.values(item.text):
        words = item.text[value.start : value.end]
        if value.unit == "second" and not _lasts(words, quotes):
            raise _not_in_quote("duration", words)


def when(store: Store, item: Item, backing: list[Evidence]) -> dict[str, str]:
    """A day only where the owner named one. Anything vaguer stays in their words, with the day they said it."""
    given = item.occurred_at or ""
    for cited in backing:
        said, quote = _day_said(store, cited), cited.quote or ""
        meant = [(span.first, span.last) for span in find_dates(given, said)]
        alike = [words for words, days in _times(quote, said) if [days] == meant]
        words = given if find_quote(fold(given), fold(quote)) is not None else next(iter(alike), None)
        if words is None:
            continue
        hedged = re.search(_HEDGE.format(re.escape(words)), quote)
        exact = len(meant) == 1 and meant[0][0] == meant[0][1] <= said and not hedged
        return (
            {"occurred_at": meant[0][0].isoformat()}
            if exact
            else {"occurred_at": words, "said_on": str(said)}
        )
    raise _not_in_quote("occurred_at", given)


def _times(quote: str, said: date) -> Iterator[tuple[str, tuple[date, date]]]:
    """The words that name a time, with its first and last day. An event's bare weekday is the latest one."""
    for span in find_dates(quote, said):
        yield quote[span.start : span.end], (span.first, span.last)
        quote = quote[: span.start] + "|" * (span.end - span.start) + quote[span.end :]
    for words in re.findall(_TODAY, quote):
        yield words, (said, said)
    for words, number in weekdays(quote):
        day = said - timedelta((said.weekday() - number) % 7)
        # "On Fridays" is no one day.
        if not words.lower().endswith("s"):
            yield words, (day, day)


def how_long(item: Item, backing: list[Evidence]) -> dict[str, str]:
    given = f"{item.duration} min" if (item.duration or "").isdigit() else item.duration or ""
    if any(_lasts(given, each.quote or "") for each in backing):
        return {"duration": given}
    raise _not_in_quote("duration", item.duration or "")


def _lasts(given: str, quote: str) -> bool:
    """In the same words, or in others that come to the same."""
    wanted, said = _lengths(given), _lengths(quote)
    same = wanted and (sum(wanted) in (*said, sum(said)) or set(wanted) <= set(said))
    return bool(same) or find_quote(fold(given), fold(quote)) is not None


def _lengths(text: str) -> list[float]:
    """In seconds."""
    text = fold(text).removeprefix("pt").replace("hour and a half", "hour, 30 min")
    text = re.sub(r"(?<=\d)m\b", " min", re.sub(r"(?<=\d)h(?=\d)", " h ", text))
    seconds = {"second": 1, "day": 86_400, "month": 30 * 86_400}
    return [float(each.amount) * seconds[each.unit] for each in numbers.values(text) if each.unit in seconds]


def _not_in_quote(field: str, given: str) -> MemvetError:
    return MemvetError(
        "unsupported_field",
        tr(
            f"The quote does not say {shown(given)}. Give {field} in the owner's own words, however vague, or omit it.",
            f"引文中没有说{shown(given)}。{field} 请照用所有者的原话，哪怕很模糊；或者不填。",
        ),
    )
