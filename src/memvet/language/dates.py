"""Dates as people write them, in English and Chinese."""

import re
from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo

from memvet.frozen import frozen
from memvet.language.patterns import mentions, narrow, regex

_Days = tuple[date, date]


@frozen
class Span:
    """`text[start:end]` names the days from `first` to `last`, both included."""

    start: int
    end: int
    first: date
    last: date


_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_DIGITS = str.maketrans("〇零一二两三四五六七八九", "001223456789")

_MONTH = (
    r"\b(?P<m>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b"
)
_START = r"(?<![\w$€£¥#])(?<!\d[.:/])"
_END = r"(?![\w%]|[.:/]\d)"
_DAY = rf"{_START}(?P<d>\d\d?)(?:st|nd|rd|th)?"
_YEAR = rf"(?P<y>[12]\d{{3}}){_END}"
_ZH_YEAR = r"(?<!\d)(?P<y>[12]\d{3}|[一二][〇零一二三四五六七八九]{3}) ?年"
_ZH_MONTH = r"(?<!\d)(?P<m>\d\d?|十[一二]?|[一二三四五六七八九]) ?月份?"
_ZH_DAY = r" ?(?P<d>\d\d?|[二三]?十[一二三四五六七八九]?|[一二三四五六七八九]) ?[日号號]"
_NUMERIC = rf"{_START}(?P<y>\d{{4}})(?P<s>[-/.])(?P<m>\d\d?)(?P=s)(?P<d>\d\d?)(?:(?=T\d)|{_END})"

_FULL_DAYS = (
    _NUMERIC,
    rf"{_ZH_YEAR} ?{_ZH_MONTH}{_ZH_DAY}",
    rf"{_DAY}(?: of |[ -]){_MONTH}\.?(?:, ?|[ -]){_YEAR}",
    rf"{_MONTH}\.? {_DAY}(?:, ?| ){_YEAR}",
    rf"{_START}(?P<a>\d\d?)(?P<s>[-/.])(?P<b>\d\d?)(?P=s){_YEAR}",
)
_YEAR_LEADS = ("in", "since", "during", "until", "year", "early", "late", "spring", "summer", "autumn")
_OF = [f"{word} of" for word in ("as", "end", "start", "beginning", "half", "spring", "summer", "fall")]
_YEAR_LEAD = "|".join(
    rf"(?<=\b{word} )" for word in (*_YEAR_LEADS, *_OF, "fall", "winter", "before", "after")
)
_UNIT = (
    r"(?! ?(?:ms|[kmg]b|px|dollars|euros|yuan|usd|rpm|cases|(?:token|line|row|word|byte|char|\w*second)s)\b)"
)
_PERIODS = (
    rf"{_MONTH}\.?(?:, ?| of | ){_YEAR}",
    rf"{_ZH_YEAR} ?{_ZH_MONTH}",
    rf"{_START}(?P<y>(?:19|20)\d\d)[-/](?P<m>\d\d)(?!-\d){_END}",
    _ZH_YEAR,
    rf"(?=[12])(?:{_YEAR_LEAD})(?P<y>(?:19|20)\d\d){_END}{_UNIT}",
)
_ZH_WHICH_YEAR = "(?P<ry>[前去今明后])年"
_WHICH_YEAR = r",? (?:of )?(?P<ry>last|this|next) year\b"
_YEARLESS = (
    rf"(?:{_ZH_WHICH_YEAR}的?)?{_ZH_MONTH}(?:{_ZH_DAY})?",
    rf"{_DAY} (?:of )?(?!(?-i:may|march) [a-z]){_MONTH}(?:{_WHICH_YEAR})?",
    rf"{_MONTH}\.? {_DAY}{_END}(?:{_WHICH_YEAR})?",
    rf"\b(?P<rm>last|next) {_MONTH}",
    rf"(?:(?<=\bin )|(?<=\bsince )|(?<=\bduring )|(?<=\buntil )|(?<=\bend of )){_MONTH}(?:{_WHICH_YEAR})?",
)

_STEPS = {
    **dict.fromkeys(("last", "上", "去", "昨", "yesterday", "last night"), -1),
    **dict.fromkeys(("this", "本", "这", "今", "today", "tonight"), 0),
    **dict.fromkeys(("next", "下", "明", "tomorrow"), 1),
    **dict.fromkeys(("上上", "前", "day before yesterday"), -2),
    **dict.fromkeys(("下下", "后", "day after tomorrow"), 2),
    "大前": -3,
    "大后": 3,
}
_UNITS = {"天": "day", "日": "day", "晚": "day", "周": "week", "星期": "week", "礼拜": "week"}
_UNITS |= {"周末": "weekend", "月": "month", "季度": "quarter", "年": "year"}
_RELATIVE_WORDS = "|".join(
    {*_UNITS, *_UNITS.values(), *(step for step in _STEPS if step.isascii())} - {"this"}
)
_ZH_STEP = "(?<![以线马晚早加一])(?P<step>上上|下下|[上下本这])个?"
_COUNT = rf"(?P<n>\d{{1,3}}|an?|{'|'.join(_COUNTS)})"
_RELATIVE = (
    r"\b(?P<step>day before yesterday|day after tomorrow|yesterday|last night|today|tonight|tomorrow)\b",
    r"\b(?P<step>last|this|next) (?P<wd>mon|tues|wednes|thurs|fri|satur|sun)day\b",
    r"\b(?P<step>last|this|next) (?P<unit>weekend|week|month|quarter|year)\b(?! of\b)",
    rf"{_START}{_COUNT} (?P<unit>day|week|month|year)s? (?P<back>ago)\b",
    rf"{_ZH_STEP}(?P<unit>周|星期|礼拜)(?P<wd>[一二三四五六日天])(?![次共直起般定些])",
    rf"{_ZH_STEP}(?P<unit>月)的?{_ZH_DAY}",
    rf"{_ZH_STEP}(?P<unit>周末|周(?!期)|星期|礼拜|月|季度)",
    r"(?<![\d一二两三四五六七八九十])(?P<n>\d{1,3}|[一二两三四五六七八九十]{1,3}) ?个?"
    r"(?P<unit>天|周|星期|月|年)(?P<back>[以之]?前)",
    r"(?<![以之目提然最此如说证])(?P<step>大?[前后]|[昨今明])(?P<unit>[天年]|(?<=[昨今明])[日晚])",
    r"(?<![过失])(?P<step>去)(?P<unit>年)",
)
_CLOCK = (
    r"(?<!\d)(?P<half>凌晨|早上|上午|中午|下午|晚上)? ?(?P<h>\d\d?)"
    r"(?:[:点时](?P<min>\d\d?)分?(?::?(?P<sec>\d\d)秒?(?:[.,](?P<part>\d{1,9}))?)?|[点时]|(?= ?[ap]\.?m))"
    r" ?(?P<noon>[ap]\.?m\.?)? ?(?P<utc>z|utc|gmt)? ?(?:(?P<sign>[-+])(?P<zh>\d\d?):?(?P<zm>[0-5]\d)?)?"
)
_BESIDE_A_DAY = r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? | ?\(?(?:周|星期)[一二三四五六日天]\)?$"
_WEEKDAY = r"\b(?:mon|tues|wednes|thurs|fri|satur|sun)days?\b|(?:周|星期|礼拜)[一二三四五六日天](?!次)"
_LONGEST = 80


def parse_day(text: str) -> date | None:
    """The day that the whole string names; None if it is impossible or ambiguous."""
    text = " ".join(narrow(text).split())
    if len(text) > _LONGEST:
        return None
    try:
        if len(text) == 10 and text[4] == text[7] == "-":
            return date.fromisoformat(text)
        text = regex(_BESIDE_A_DAY).sub("", text)
        for pattern in _FULL_DAYS:
            if match := regex(pattern).fullmatch(text):
                return _named(match, date.min)[0]
    except ValueError:
        pass
    return None


def parse_instant(text: str) -> datetime | None:
    """The instant in UTC. No zone means local time, and a bare day means local midnight."""
    text = " ".join(narrow(text).split())
    if len(text) > _LONGEST:
        return None
    try:
        moment = _iso(text) or _written(text)
        return moment.astimezone(UTC) if moment else None
    except (ValueError, OverflowError, OSError):
        return None


def find_dates(text: str, today: date | None = None) -> list[Span]:
    """Dates named in a text, in order. Relative and yearless ones are read only when `today` is given."""
    text = narrow(text)
    taken = bytearray(len(text))
    spans = []
    for match in _matches(text, today):
        start, end = match.span()
        if any(taken[start:end]):
            continue
        # An impossible date takes its place too: 2026年2月30日 must not be read as February.
        taken[start:end] = b"\1" * (end - start)
        if regex(r"(?:\bversion|\bport|\bv\.?|版本号?|端口|==)[ :是为]*$").search(
            text, max(0, start - 12), start
        ):
            continue
        read = _relative if match.re.pattern in _RELATIVE else _named
        try:
            spans.append(Span(start, end, *read(match, today or date.min)))
        except (ValueError, OverflowError):
            continue
    return sorted(spans, key=lambda span: span.start)


def hour_of_day(hour: int, half: str) -> int:
    """From 0 to 23. `half` is the "am", "pm" or 下午 said with it."""
    if hour == 12 and half.startswith(("a", "凌晨")):
        return 0
    is_late = half.startswith(("p", "下午", "晚", "傍晚")) or (half == "中午" and 0 < hour < 7)
    return hour + 12 if hour < 12 and is_late else hour


def month_number(name: str) -> int:
    return _MONTHS.index(name[:3].lower()) + 1


def weekdays(text: str) -> list[tuple[str, int]]:
    """The days of the week that the text names, as written and by number."""
    return [(name, _weekday_number(name)) for name in regex(_WEEKDAY).findall(text)]


def _weekday_number(name: str) -> int:
    """From 0 for Monday, 周一 or 一."""
    return _WEEKDAYS.index(name[:3].lower()) if name.isascii() else min("一二三四五六日天".index(name[-1]), 6)


def _matches(text: str, today: date | None) -> Iterator[re.Match[str]]:
    lower = text.lower()
    patterns: tuple[str, ...] = ()
    if regex(r"\d{4}|年").search(text):
        patterns += _FULL_DAYS + _PERIODS
    if today and mentions(lower, "|".join(_MONTHS) + "|月"):
        patterns += _YEARLESS
    if today and mentions(lower, _RELATIVE_WORDS):
        patterns += _RELATIVE
    english = text.isascii()
    for pattern in patterns:
        if not (english and ("年" in pattern or "周" in pattern)):
            yield from regex(pattern).finditer(text)


def _iso(text: str) -> datetime | None:
    # The standard parser takes any character between day and time, even the sign of a zone.
    if text[4:5] != "-" or text[10:11] not in ("", "T", " "):
        return None
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        return None


def _written(text: str) -> datetime | None:
    if day := parse_day(text):
        return datetime.combine(day, time())
    match = regex(rf"(?P<day>.+?)(?:,? at |, | |T|(?<=[日号])){_CLOCK}").fullmatch(text)
    match = match or regex(rf"{_CLOCK}(?:,| on)? (?P<day>.+)").fullmatch(text)
    if not match or not (day := parse_day(match["day"])):
        return None
    hour = hour_of_day(int(match["h"]), (match["noon"] or match["half"] or "").lower())
    micro = int((match["part"] or "")[:6].ljust(6, "0"))
    return datetime.combine(
        day, time(hour, int(match["min"] or 0), int(match["sec"] or 0), micro), _zone(match)
    )


def _zone(match: re.Match[str]) -> tzinfo | None:
    if not match["sign"]:
        return UTC if match["utc"] else None
    offset = timedelta(hours=int(match["zh"]), minutes=int(match["zm"] or 0))
    return timezone(-offset if match["sign"] == "-" else offset)


def _number(word: str) -> int:
    word = word.lower()
    if word[:3] in _MONTHS:
        return month_number(word)
    if word in ("a", "an", *_COUNTS):
        return _COUNTS.index(word) + 1 if word in _COUNTS else 1
    tens, ten, ones = word.translate(_DIGITS).partition("十")
    return int(tens or 1) * 10 + int(ones or 0) if ten else int(tens)


def _months(year: int, month: int, count: int = 1) -> _Days:
    """`count` whole months; `month` may run past either end of the year."""
    first, after = (date(year + index // 12, index % 12 + 1, 1) for index in (month - 1, month - 1 + count))
    return first, after - timedelta(days=1)


def _named(match: re.Match[str], today: date) -> _Days:
    parts = {name: value.lower() for name, value in match.groupdict().items() if value}
    year = _number(parts["y"]) if "y" in parts else today.year + _STEPS.get(parts.get("ry", ""), 0)
    if "a" in parts:
        month, day = sorted((int(parts["a"]), int(parts["b"])))
        if month != day <= 12:
            raise ValueError("day and month could be either way round")
        return (date(year, month, day),) * 2
    if "m" not in parts:
        return _months(year, 1, 12)
    month = _number(parts["m"])
    step = _STEPS.get(parts.get("rm", ""), 0)
    if (month - today.month) * step <= 0:
        year += step
    first = date(year, month, _number(parts.get("d", "1")))
    return (first, first) if "d" in parts else _months(year, month)


def _relative(match: re.Match[str], today: date) -> _Days:
    parts = {name: value.lower() for name, value in match.groupdict().items() if value}
    step = -_number(parts["n"]) if "back" in parts else _STEPS[parts["step"]]
    unit = _UNITS.get(parts.get("unit", ""), parts.get("unit", "day"))
    if unit == "year":
        return _months(today.year + step, 1, 12)
    if unit == "quarter":
        return _months(today.year, today.month - (today.month - 1) % 3 + 3 * step, 3)
    if "d" in parts:
        return (_months(today.year, today.month + step)[0].replace(day=_number(parts["d"])),) * 2
    if unit == "month":
        return _months(today.year, today.month + step)
    monday = today + timedelta(days=7 * step - today.weekday())
    if "wd" in parts:
        return (_weekday(parts["wd"], step, today, monday),) * 2
    if unit == "day":
        return (today + timedelta(days=step),) * 2
    return monday + timedelta(days=5 if unit == "weekend" else 0), monday + timedelta(days=6)


def _weekday(name: str, step: int, today: date, monday: date) -> date:
    """上周五 is in last week, while "last Friday" is the latest Friday, even in this week."""
    index = _weekday_number(name)
    if not step or not name.isascii():
        return monday + timedelta(days=index)
    return today + timedelta(days=step * ((index - today.weekday()) * step % 7 or 7))
