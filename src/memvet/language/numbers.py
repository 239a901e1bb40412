"""Quantities in English and Chinese, in a form that compares: two weeks = 14 days = 十四天."""

import re
from collections.abc import Set
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cache

from memvet.language.dates import Span, find_dates, hour_of_day, month_number
from memvet.language.patterns import regex
from memvet.language.units import CLASSIFIERS, UNITS

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_SMALL += " sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_DIGITS = (
    {word: n for n, word in enumerate(_SMALL.split())}
    | {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
    | {word: n for n, word in enumerate(_ORDINALS.split(), 1)}
    | {han: n for n, han in enumerate("零一二三四五六七八九")}
    | {"〇": 0, "两": 2, "兩": 2, "俩": 2, "once": 1, "twice": 2}
)
_SCALES = {"十": 10, "dozen": 12, "百": 100, "hundred": 100, "千": 1000, "k": 1000, "thousand": 1000}
_SCALES |= {"万": 10**4, "萬": 10**4, "million": 10**6, "亿": 10**8, "billion": 10**9}
_HAN = "[零〇一二两兩俩三四五六七八九十][零〇一二两兩三四五六七八九十百千万萬亿]{0,15}"
# Unlike `narrow`, it keeps the wide comma, which is no thousands separator. Offsets stay the same.
_PLAIN = {code: ord(chr(code - 0xFEE0).lower()) for code in range(0xFF01, 0xFF5F) if code != 0xFF0C}
_PLAIN |= {code: code + 32 for code in range(65, 91)} | {0xFFE5: 0xA5, 0xA0: 32, 0x3000: 32}
_BARE_MONTH = (
    r"(?-i:(?<=[a-z] )(?:January|February|March|April|May|June|July|August|September|October|November|December)"
    r"\b(?! [A-Z]))"
)
# Dates with no year are read as of leap years that no text names.
_LAST_YEAR, _SOME_DAY, _OTHER_DAY = 2999, date(4004, 2, 10), date(4008, 8, 20)
_PERIODS = ("second", "day", "month")
_OFFSETS = {"half past": 30, "quarter past": 15, "quarter to": -15}
_PARTS_OF_AN_HOUR = {"一刻": 15, "半": 30, "三刻": 45}


@dataclass(frozen=True, slots=True)
class Value:
    """`amount` is canonical text, since versions and times are no numbers: "14", "3.11.2", "09:30"."""

    start: int
    end: int
    amount: str
    unit: str


def values(text: str) -> list[Value]:
    """The quantities in order, without the dates. The unit is "" for a bare number or a count of things."""
    return [value for value in values_and_dates(text) if value.unit != "date"]


def values_and_dates(text: str) -> list[Value]:
    """A date has the unit "date" and an amount such as "2026-10-01", or "?-10-?" for a bare October."""
    found = _dates(text)
    plain = list(text.translate(_PLAIN))
    for value in found:
        plain[value.start : value.end] = "|" * (value.end - value.start)
    found += filter(None, map(_read, _pattern().finditer("".join(plain))))
    return sorted(found, key=lambda value: value.start)


def agree(one: str, other: str) -> bool:
    """Whether two amounts of one unit can be the same. Only dates have unknown parts."""
    if "?" not in one + other:
        return one == other
    return all(a == b or "?" in (a, b) for a, b in zip(one.split("-"), other.split("-"), strict=False))


def overlap(ours: Set[str], theirs: Set[str]) -> bool:
    return any(agree(one, other) for one in ours for other in theirs)


def _dates(text: str) -> list[Value]:
    spans = find_dates(text, _SOME_DAY)
    if any(span.first.year > _LAST_YEAR for span in spans):
        # "Tomorrow" moves with the day on which it is said, so it cannot be compared.
        fixed = {(span.start, span.first.month, span.first.day) for span in find_dates(text, _OTHER_DAY)}
        spans = [span for span in spans if (span.start, span.first.month, span.first.day) in fixed]
    found = [Value(span.start, span.end, _written(span), "date") for span in spans]
    for match in regex(_BARE_MONTH).finditer(text):
        if not any(span.start <= match.start() < span.end for span in spans):
            found.append(Value(*match.span(), f"?-{month_number(match[0]):02}-?", "date"))
    return [value for value in found if value.amount != "?-?-?"]


def _written(span: Span) -> str:
    first, last = span.first, span.last
    year = first.year if first.year <= _LAST_YEAR else "?"
    month = f"{first.month:02}" if first.month == last.month else "?"
    return f"{year}-{month}-{f'{first.day:02}' if first == last else '?'}"


@cache
def _pattern() -> re.Pattern[str]:
    word = "(?:{})(?![a-z])".format("|".join(f"{_SMALL} {_TENS}".split()))
    scale = "(?:hundred|thousand|million|billion|dozen)(?![a-z])"
    names = sorted(UNITS, key=len, reverse=True)
    unit = "|".join(re.escape(name) + ("(?![a-z])" if name[-1].isascii() else "") for name in names)
    hour = rf"[0-2]?[0-9]|{word}|[一二两三四五六七八九十]{{1,3}}"
    return re.compile(
        rf"""(?=[a-z0-9$€£¥零〇一二两兩俩三四五六七八九十百第半上下早晚中凌傍])(?<![a-z0-9_])(?:
          (?P<version>v?[0-9]{{1,9}}(?:\.[0-9]{{1,9}}){{2,5}})
        | (?:(?P<part>[上下中]午|[早晚]上?|凌晨|傍晚)\ ?)?(?P<hour>{hour})
          (?: :(?P<minute>[0-5][0-9])(?![0-9])
            | \ ?[点點]钟?(?P<past>半|[一三]刻|[0-5]?[0-9](?![0-9])分?|{_HAN}分|[一二三四五]?十[一二三四五六七八九]?)?
            | \ o'clock | (?=\ ?[ap]\.?m(?![a-z])) )
          (?:\ ?(?P<half_day>[ap])\.?m(?![a-z]))?
        | (?P<offset>half\ past|quarter\ past|quarter\ to)\ (?P<near>{hour})
        | (?P<noon>noon|midnight)(?![a-z])
        | (?P<times>once|twice)(?![a-z])
        | (?P<rank>{"|".join(_ORDINALS.split())})(?![a-z])
        | (?P<sign>[$€£¥]\ ?|百分之|第\ ?|v(?=[0-9]))?
          (?P<number>(?:[0-9]{{1,3}}(?:,[0-9]{{3}}){{1,5}}|[0-9]{{1,20}})(?:\.[0-9]{{1,9}})?(?![0-9])
              (?:k(?![a-z])|\ ?(?:{scale}|[百千万萬亿](?![克米])))?
            | (?:{word}|an?\ {scale})(?:[ -](?:{word}|{scale}(?:\ and(?=\ {word}))?)){{0,8}}
            | half\ an? | an?(?=\ ) | 半 | {_HAN})
          (?:st|nd|rd|th)?(?P<half>\ and\ a\ half|个半)?
          (?:[ -]?个?(?P<unit>{unit})|\ ?(?P<classifier>[{CLASSIFIERS}]))?
        )""",
        re.VERBOSE,
    )


def _read(match: re.Match[str]) -> Value | None:
    start, end = match.span()
    if match["version"]:
        return Value(start, end, match["version"].lstrip("v"), "")
    if match["offset"]:
        hour = int(_amount(match["near"]))
        minutes = (hour + 12 * (hour < 7)) * 60 + _OFFSETS[match["offset"]]
        return Value(start, end, f"{minutes // 60:02}:{minutes % 60:02}", "clock")
    if match["hour"] or match["noon"]:
        return _clock(match)
    if word := match["times"] or match["rank"]:
        return Value(start, end, str(_DIGITS[word]), "")
    if _is_only_a_word(match):
        return None
    number = match["number"]
    unit, factor = UNITS.get(match["unit"] or (match["sign"] or "").strip(), ("", 1))
    if not unit and re.fullmatch(r"[0-9]+\.[0-9]+", number):
        return Value(start, end, number, "")  # Python 3.10 is not 3.1.
    amount = (_amount(number) + (Decimal("0.5") if match["half"] else 0)) * factor
    if match["classifier"] == "折" and amount > 10:
        amount /= 10  # 八五折 is 8.5 折.
    if unit == "second" and amount and not amount % 86400:
        unit, amount = "day", amount / 86400
    return Value(start, end, f"{amount.normalize():f}", unit)


def _is_only_a_word(match: re.Match[str]) -> bool:
    """Numerals also serve as articles and parts of words: "a cat", "no one", 一直, 统一, 张三, 周五."""
    number, before = match["number"], match.string[max(match.start() - 6, 0) : match.start()]
    if number in ("a", "an", "half a", "half an", "半"):
        is_rate = before.endswith(("once ", "twice ", "times "))
        return is_rate or match["unit"] == "second" or UNITS.get(match["unit"], ("",))[0] not in _PERIODS
    if number == "one":
        after = match.string[match.end() : match.end() + 4]
        return after == " of " or before.endswith(("no ", "the ", "this ", "that ", "which "))
    if number.isascii() or number[0].isdigit() or match["sign"]:
        return False
    if len(number) == 1 and before.endswith(("周", "星期", "礼拜", "统", "唯", "同", "每", "这", "那")):
        counted = match["classifier"] if before.endswith("每周") else before.endswith("每") and number != "一"
        return not counted  # 每周三次 and 每两周, but 每周三 and 每一天.
    if match["unit"] in ("周", "星期", "礼拜") and match.string.startswith(
        tuple("一二三四五六日末"), match.end()
    ):
        return not match.string.startswith("次", match.end() + 1)  # 张三周五, but 两周一次.
    return len(number) == 1 and not (match["unit"] or match["classifier"])


def _clock(match: re.Match[str]) -> Value | None:
    if match["noon"]:
        return Value(*match.span(), "12:00" if match["noon"] == "noon" else "00:00", "clock")
    part, past = match["half_day"] or match["part"] or "", (match["past"] or "0").rstrip("分")
    if match["hour"] == "一" and not part and not match["past"]:
        return None  # 一点 is "a little".
    hour = int(_amount(match["hour"]))
    minute = int(match["minute"] or _PARTS_OF_AN_HOUR.get(past) or _amount(past))
    if not part and 0 < hour < 7 and not match["hour"].startswith("0"):
        part = "pm"  # Said with no half of the day, "3 o'clock" is in the afternoon.
    hour = 0 if (hour, part) == (12, "晚上") else hour_of_day(hour, part)
    return Value(*match.span(), f"{hour:02}:{minute:02}", "clock")


def _amount(number: str) -> Decimal:
    if number.startswith(("half", "半")):
        return Decimal("0.5")
    parts = re.findall(r"[0-9.]+|[a-z]+|[^ -]", number.replace(",", "").replace(" and ", " "))
    if len(parts) > 1 and not number.isascii() and all(part in _DIGITS for part in parts):
        return Decimal("".join(str(_DIGITS[part]) for part in parts))  # 二〇二六
    total = group = digit = Decimal(0)
    for part in parts:
        scale = _SCALES.get(part)
        if scale is None:
            digit += Decimal(part) if part[0].isascii() and part[0].isdigit() else _DIGITS.get(part, 1)
        elif scale > 1000 or part == "thousand":
            total, group, digit = total + (group + digit or 1) * scale, Decimal(0), Decimal(0)
        else:
            group, digit = group + (digit or 1) * scale, Decimal(0)
    if len(parts) > 2 and parts[-2] in "百千万":
        digit *= _SCALES[parts[-2]] // 10  # 一万五 is 15,000.
    return total + group + digit
