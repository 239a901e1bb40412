"""The ISO week or the month that a reflection is about."""

import re
from datetime import date, timedelta
from typing import NamedTuple, Self

from memvet.language.dates import find_dates, parse_day
from memvet.language.fold import fold
from memvet.language.messages import tr
from memvet.language.patterns import narrow, regex
from memvet.model.errors import MemvetError, shown

_WEEK = r"(?<!\d)([12]\d{3})(?:[- ]?W| ?年 ?第? ?(?=\d\d? ?周))(\d\d?)(?!\d)"
_MONTH = r"(?<!\d)([12]\d{3})(?:[-/]| ?年 ?(?=\d\d? ?月))(\d\d?)(?![\d/-]| ?月 ?\d\d? ?[日号])"


class Period(NamedTuple):
    name: str  # 2026-W30 or 2026-07
    first: date
    last: date

    @classmethod
    def week_of(cls, day: date) -> Self:
        year, week, weekday = day.isocalendar()
        monday = day - timedelta(weekday - 1)
        return cls(f"{year}-W{week:02}", monday, monday + timedelta(6))

    @classmethod
    def month_of(cls, day: date) -> Self:
        first = day.replace(day=1)
        return cls(f"{day.year}-{day.month:02}", first, (first + timedelta(31)).replace(day=1) - timedelta(1))

    @classmethod
    def read(cls, words: str) -> Self | None:
        """A day stands for its week."""
        day = parse_day(words)
        return cls.week_of(day) if day and 1000 < day.year < 3000 else cls.named_in(words)

    @classmethod
    def named_in(cls, text: str) -> Self | None:
        text = narrow(text)
        try:
            if week := regex(_WEEK).search(text):
                return cls.week_of(date.fromisocalendar(int(week[1]), int(week[2]), 1))
            if month := regex(_MONTH).search(text):
                return cls.month_of(date(int(month[1]), int(month[2]), 1))
        except ValueError:
            pass
        return None

    def holds(self, day: str) -> bool:
        return self.first.isoformat() <= day <= self.last.isoformat()


def read_period(given: str, today: date) -> Period:
    """With none, this week. A week or a month with no year is the latest that has begun."""
    words = fold(given)
    if words in ("", "week", "weekly", "month", "monthly"):
        return Period.month_of(today) if "month" in words else Period.week_of(today)
    period = Period.read(words)
    if period:
        return period
    if week := regex(r"(?:w|week |第 ?)(\d\d?)(?: ?周)?").fullmatch(words):
        weeks = (Period.week_of(today - timedelta(weeks=back)) for back in range(53))
        period = next((each for each in weeks if int(each.name[-2:]) == int(week[1])), None)
    elif spans := find_dates(words.replace("-", " "), today) or find_dates(f"in {words}", today):
        first, last = spans[0].first, spans[0].last
        if last - first < timedelta(7):
            period = Period.week_of(first)
        elif (first.year, first.month) == (last.year, last.month):
            last_year = first > today and not regex("next|[下今明]").match(words)
            period = Period.month_of(first.replace(year=first.year - last_year))
    if period is None:
        raise bad_period(given)
    return period


def bad_period(given: object) -> MemvetError:
    message = tr(
        f"{shown(given)} is not a week or a month. Write it like 2026-W30 or 2026-07.",
        f"{shown(given)}不是有效的周或月。请写成 2026-W30 或 2026-07。",
    )
    return MemvetError("bad_period", message)


def is_period(name: str) -> bool:
    return bool(re.fullmatch(r"[0-9]{4}-W?[0-9]{2}", name))
