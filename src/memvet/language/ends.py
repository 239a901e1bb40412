"""The last day that a statement gives itself: "until Friday", "this week", 月底之前."""

from collections.abc import Iterator
from datetime import date, timedelta
from typing import NamedTuple

from memvet.language.dates import Span, find_dates
from memvet.language.patterns import narrow, regex

# The words around a date, which stands in them as `_DATE`.
_DATE = "\0"
# "Before" also sets deadlines and picks things out (月底之前下的订单), so it needs a sign that it frames a state.
_THROUGH = (
    r"\b(?:(?:until|till|through) (?:the )?end of|through|for(?: the rest of)?|during) \0(?!')"
    r"|(?:直到|截[至止]到?|有效期[至到])\0|到\0[底末]?为止"
    r"|^\0[底末]?[之以]?[前内][^的]*(?:都|一律|暂|不|别)|\0[底末]?[之以]?[前内](?:都|一律|暂|有效)"
)
_UNTIL = r"\b(?:until|till) \0"
_NO_PERIOD = r"\0(?:'|的|[底末]|[之以]?前)|\b(?:by|before|after|of) \0"
_RUNNING = r"\bfor the next (\w+) (day|week)s\b|(?:接下来|未来)的?(\d+|[一两三四五六七八九十])个?(天|周|星期)"
_COUNTS = ("one一", "two两", "three三", "four四", "five五", "six六", "seven七", "eight八", "nine九", "ten十")
# Short ways to name the coming one, and the word that they leave out.
_COMING = (
    (r"(?<=end of )(?:the )?(?=(?:week|month|quarter|year)\b)", "this "),
    (r"(?:(?<=until )|(?<=till )|(?<=through ))(?=(?:mon|tues|wednes|thurs|fri|satur|sun)day\b)", "next "),
    (r"(?<![这本上下个\d一二三四五六七八九十])(?=月[底末])", "本"),
    (r"(?<![今明去\d])(?=年[底末])", "今"),
)
# What recurs, begins or has happened has no end of its own, and one sentence's end is not the next one's.
_LASTS = (
    r"\b(?:every|each|always|since|from|start\w*|begin\w*|was|were|did|had|ha(?:ve|s) \w+e[dn])\b"
    r"|(?<!\bis )(?<!\bare )(?<!\bbe )\b\w\w+ed\b(?! (?:until|till|through))|[每起了已]|开始|[以之]后"
    r"|[.!?;]\s+\S|[。;!?\n]\s*\S"
)
_QUARTER = 92


class End(NamedTuple):
    day: date
    words: str  # those that name the day


def end_of(text: str, said: date) -> End | None:
    """Of a statement made on that day. In doubt there is none, and the record holds on."""
    text = narrow(text).strip()
    if regex(_LASTS).search(text):
        return None
    for short, word in _COMING:
        text = regex(short).sub(word, text)
    ends = [
        *filter(None, (_dated(text, span, said) for span in find_dates(text, said))),
        *_running(text, said),
    ]
    return ends[0] if len(ends) == 1 and ends[0].day >= said else None


def _dated(text: str, span: Span, said: date) -> End | None:
    words, around = text[span.start : span.end], text[: span.start] + _DATE + text[span.end :]
    days, is_now = (span.last - span.first).days + 1, span.first <= said <= span.last
    if regex(_THROUGH).search(around):
        return End(span.last, words)
    if regex(_UNTIL).search(around):
        return End(span.last if days == 1 or is_now else span.first - timedelta(1), words)
    # "This week" says how long, where "today" and "this year" mostly mean "as things stand".
    says_how_long = is_now and 1 < days <= _QUARTER and regex("this |[这本]").match(words)
    return End(span.last, words) if says_how_long and not regex(_NO_PERIOD).search(around) else None


def _running(text: str, said: date) -> Iterator[End]:
    for found in regex(_RUNNING).finditer(text):
        word, unit = (each.lower() for each in found.groups() if each)
        spelt = (number for number, both in enumerate(_COUNTS, 1) if word in (both[:-1], both[-1]))
        if count := int(word) if word.isdecimal() and len(word) < 4 else next(spelt, 0):
            yield End(said + timedelta(count * (1 if unit in ("day", "天") else 7)), found[0])
