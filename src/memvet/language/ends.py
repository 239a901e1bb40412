"""The last day that a statement gives itself: "until Friday", "this week", 月底之前."""

from collections.abc import Iterator
from datetime import date, timedelta
from typing import NamedTuple

from memvet.language.dates import Span, find_dates
from memvet.language.numbers import values
from memvet.language.patterns import narrow, regex
from memvet.language.vocabulary import BASE_FORMS

# The words around a date, which stands in them as `_DATE`.
_DATE = "\0"
# "For" and "before" also pick things out ("the return for this year goes to Dana", 月底之前下的订单), and "before"
# sets deadlines, so they need a sign that they frame a state.
_THROUGH = (
    r"\b(?:(?:until|till|through|(?:expires|ends) at) (?:the )?end of|through|the rest of|during) \0(?!')"
    r"|\b(?:expires|ends) (?:on )?\0|^for \0|\bfor \0\W*$"
    r"|(?:直到|截[至止]到?|有效期[至到])\0|到\0[底末]?为止"
    r"|^\0[底末]?[之以]?[前内][^的]*(?:都(?!要|得)|一律|暂|不|别)|\0[底末]?[之以]?[前内](?:都(?!要|得)|一律|暂|有效)"
)
_UNTIL = r"\b(?:until|till) \0"
# The period is what is spoken of, or when something changes: "the default filter is this week", 这周改用 pnpm.
_NO_PERIOD = (
    r"\0(?:'|的|[底末]|[之以]?前)|\b(?:by|before|after|of|for|to|is|are|called) \0|[是为叫]\0"
    r"|\0.{0,4}(?:决定|学到|发现|改|换)|\b(?:mov|switch|chang)(?:e|es|ing)?\b"
    r"|default|默认|\b(?:show|display|cover|list|include)s? \0|(?:显示|展示|统计)\0"
)
# A ban or an absence is over when its period is, even if that is today or lies ahead.
_A_PAUSE = (
    r"^(?:no|don'?t|do not)\b|\b(?:away|out|off|closed|frozen|on (?:leave|vacation|holiday))\b"
    r"|^\0.{0,2}(?:不|别|暂停|[休请放]假)"
)
# After a plural or before 的 it is a window that moves with the day: "shows bookings for the next 7 days".
_RUNNING = (
    r"\bfor the next ((?:\w+ )?(?:day|week|fortnight|month)s?)\b(?! (?:after|of)\b)"
    r"|(?:接下来|未来)的?(.{1,3}?(?:[天周月]|星期))(?!的)"
)
_DAYS = {"day": 1, "month": 30}
_WEEKDAY = r"(?:mon|tues|wednes|thurs|fri|satur|sun)day\b"
# Short ways to name the coming one, and the word that they leave out.
_COMING = (
    (r"(?:(?<=end of )|(?<=rest of ))(?:the )?(?=(?:week|month|quarter|year)\b)", "this "),
    (rf"(?:(?<=until )|(?<=till )|(?<=through )|(?<=ends on )|(?<=expires on ))(?={_WEEKDAY})", "next "),
    (r"(?<![这本上下个\d一二三四五六七八九十])(?=月[底末]|周[一二三四五六日](?:[之以]?前|为止))", "本"),
    (r"(?<![今明去\d])(?=年[底末])", "今"),
)
# What recurs, begins or has happened has no end of its own, and one sentence's end is not the next one's.
_LASTS = (
    r"\b(?:every|each|always|since|from(?! home)|start\w*|begin\w*|was|were|did|had|ha(?:ve|s) \w+e[dn])\b"
    rf"|{_WEEKDAY} (?:until|till|through)"
    r"|(?<!\bis )(?<!\bare )(?<!\bbe )\b\w\w+ed\b(?! (?:until|till|through))|[每起已]|^[^不别]*了|开始|[以之]后"
    r"|[.!?;]\s+\S|[。;!?\n]\s*\S"
)
_QUARTER = 92


class End(NamedTuple):
    day: date
    words: str  # those that name the day


def end_of(text: str, said: date) -> End | None:
    """Of a statement made on that day. In doubt there is none, and the record holds on."""
    text = narrow(text).strip()
    is_past = any(word.lower() in BASE_FORMS for word in regex(r"\b(?:i|we|they) (\w+)").findall(text))
    if is_past or regex(_LASTS).search(text):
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
    if (said - span.last).days > _QUARTER and not regex(r"\d{4}|last|ago|[年上]").search(words):
        # In December, "until January" is next year's.
        later = find_dates(text, date(said.year + 1, 12, 31))
        span = next((each for each in later if each.start == span.start), span)
    days, is_now = (span.last - span.first).days + 1, span.first <= said <= span.last
    if regex(_THROUGH).search(around):
        return End(span.last, words)
    if regex(_UNTIL).search(around):
        return End(span.last if days == 1 or is_now else span.first - timedelta(1), words)
    # "This week" says how long, where "today" and "this year" mostly mean "as things stand".
    says_how_long = is_now and 1 < days <= _QUARTER and regex("this |[这本]").match(words)
    is_a_pause = (
        days <= _QUARTER
        and regex(_A_PAUSE).search(around)
        and regex("this |next |today|[这本下今]").match(words)
    )
    return (
        End(span.last, words)
        if (says_how_long or is_a_pause) and not regex(_NO_PERIOD).search(around)
        else None
    )


def _running(text: str, said: date) -> Iterator[End]:
    for found in regex(_RUNNING).finditer(text):
        before = text[: found.start()]
        if regex(r"[a-z]{2}s $").search(before) and not regex(_A_PAUSE).search(before):
            continue
        for length in values(f"one {found[1]}" if found[1] and " " not in found[1] else found[1] or found[2]):
            if length.unit in _DAYS and len(length.amount) < 5:
                yield End(said + timedelta(int(float(length.amount) * _DAYS[length.unit])), found[0])
