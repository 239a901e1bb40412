"""How a record is indexed: the weight of each of its tokens, and what ranking needs to know of it."""

from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from memvet.language.dates import find_dates
from memvet.language.terms import is_unspaced, search_terms, split
from memvet.model.record import Record, digest_of
from memvet.model.time import day_of

# BM25's k1 and b. The usual length is fixed, so that a weight never depends on the other records.
_SATURATION = 1.2
_LENGTH_MATTERS = 0.4
_USUAL_LENGTH = 15
_QUOTE = 0.7
_BODY = 0.5
_KEYWORD = 0.7
_FORTNIGHT = 14
_MONTH = 31


class Sketch(NamedTuple):
    """What ranking reads of a record, so that it need not load the record."""

    thread: str
    subject: str
    asks: int  # its text holds a question, which the next record of the thread may answer
    dated: int  # it says when something happened
    words: str  # the tokens of its text and labels, in order
    keywords: str = ""  # the tokens of each keyword, with a bar between keywords


class Content(NamedTuple):
    """All that the index takes from a record."""

    scope: str
    thread: str
    subject: str
    when: str
    text: str
    labels: str
    quotes: str
    body: str
    keywords: tuple[str, ...]

    @property
    def searched(self) -> tuple[str, ...]:
        return self.text, self.labels, self.quotes, self.body, *self.keywords


def content(record: Record) -> Content:
    labels = (record.subject, record.key, record.task, *record.tags, *record.read_trigger)
    quotes = (each.quote for each in record.source if each.quote and each.quote != record.text)
    body = (record.body, *record.sections.values(), *record.details.values(), *record.paths)
    return Content(
        record.scope,
        record.thread or "",
        record.subject or "",
        record.observed_at or record.created_at or "",
        record.text,
        "\n".join(label for label in labels if label and label not in record.text),
        "\n".join(quotes),
        "\n".join(filter(None, body)),
        tuple(record.keywords),
    )


def analyse(held: Content) -> tuple[Sketch, dict[str, float]]:
    counts: dict[str, float] = {}
    words = _count(held.text, 1, counts) + _count(held.labels, 1, counts)
    _count(held.quotes, _QUOTE, counts)
    _count(held.body, _BODY, counts)
    _count("\n".join(held.keywords), _KEYWORD, counts)
    weights = {token: count * (1 + _SATURATION) / (count + _SATURATION) for token, count in counts.items()}
    named = []
    if held.when:
        day = date.fromisoformat(day_of(held.when))
        named = _periods(f"{held.text}\n{held.quotes}", day)
        for first, last in ((day, day), *named):
            weights |= _period_weights(first, last)
    thread = digest_of(held.scope, held.thread)[:12] if held.thread else ""
    asks = "?" in held.text or "？" in held.text
    subject = " ".join(search_terms(held.subject))
    keywords = "|".join(" ".join(search_terms(each)) for each in held.keywords)
    return Sketch(thread, subject, int(asks), int(bool(named)), " ".join(words), keywords), weights


def _count(text: str, weight: float, counts: dict[str, float]) -> list[str]:
    if not text:
        return []
    words, characters, fragments = split(text)
    # A Chinese word is about two characters long, and each character starts a pair.
    length = len(words) - (0 if text.isascii() else sum(map(is_unspaced, words)) / 2)
    weight /= 1 - _LENGTH_MATTERS + _LENGTH_MATTERS * length / _USUAL_LENGTH
    for token in words + characters + fragments:
        counts[token] = counts.get(token, 0) + weight
    return words


def _periods(text: str, day: date) -> list[tuple[date, date]]:
    return [
        (span.first, span.last) for span in find_dates(text, day) if (span.last - span.first).days < _MONTH
    ]


@lru_cache(maxsize=256)
def _period_weights(first: date, last: date) -> dict[str, float]:
    return dict.fromkeys(_months(first, last) + period_tokens(first, last), 1.0)


def period_tokens(first: date, last: date) -> list[str]:
    """The tokens of records that were made in a period, or speak of it."""
    days = (last - first).days + 1
    return (
        [f"@{first + timedelta(step)}" for step in range(days)]
        if days <= _FORTNIGHT
        else _months(first, last)
    )


def _months(first: date, last: date) -> list[str]:
    months = range(first.year * 12 + first.month - 1, last.year * 12 + last.month)
    return [f"@{month // 12}-{month % 12 + 1:02}" for month in months]
