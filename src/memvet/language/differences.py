"""Where a claim and its quote differ in the details that change a meaning."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from memvet.frozen import frozen
from memvet.language.dates import weekdays
from memvet.language.negation import negations
from memvet.language.numbers import agree, values_and_dates
from memvet.language.patterns import regex

Kind = Literal["number", "date", "link", "negation"]

_LINK = (
    r"(?:\bhttps?://|\bwww\.)[^\s<>\"'`\u2018-\u201f\u3000-\u9fff\uff00-\uffef]*[\w/=#]"
    r"|(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+"
)


@frozen
class Difference:
    """`text` is as it stands in the claim or the quote, so that a card can mark it there."""

    kind: Kind
    text: str
    side: Literal["claim", "quote"]


class _Detail(NamedTuple):
    kind: Kind
    text: str
    meaning: str
    unit: str = ""


def differences(claim: str, quote: str) -> list[Difference]:
    ours, theirs = list(dict.fromkeys(_details(claim))), list(dict.fromkeys(_details(quote)))
    found = [Difference(one.kind, one.text, "claim") for one in _unmatched(ours, theirs)]
    return found + [Difference(one.kind, one.text, "quote") for one in _unmatched(theirs, ours)]


def _unmatched(ours: list[_Detail], theirs: list[_Detail]) -> Iterator[_Detail]:
    exact = {(other.kind, other.meaning, other.unit) for other in theirs}
    amounts = {other.meaning for other in theirs if other.kind == "number"}
    days = {other.meaning for other in theirs if other.unit == "date"}
    for one in ours:
        # A bare "7" matches "7 days", and "3 May" matches 2026-05-03.
        matches = (
            (one.kind, one.meaning, one.unit) in exact
            or (one.kind, one.meaning, "") in exact
            or (one.kind == "number" and not one.unit and one.meaning in amounts)
            or (one.unit == "date" and any(agree(one.meaning, day) for day in days))
        )
        if not matches:
            yield one


def _details(text: str) -> Iterator[_Detail]:
    for link in regex(_LINK).findall(text):
        yield _Detail("link", link, link.rstrip("/"))
    text = regex(_LINK).sub("|", text)
    for value in values_and_dates(text):
        kind: Kind = "date" if value.unit == "date" else "number"
        # A minus stands right before its number, and unlike a bullet or a dash, after a space within the line.
        sign = "-" if kind == "number" and text.endswith((" -", "是-", "为-"), 0, value.start) else ""
        yield _Detail(kind, sign + text[value.start : value.end], sign + value.amount, value.unit)
    for name, number in weekdays(text):
        yield _Detail("date", name, str(number), "weekday")
    for word in negations(text):
        yield _Detail("negation", word, "")
