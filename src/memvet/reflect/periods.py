"""The period that someone names."""

from datetime import date, timedelta

from memvet.model import values
from memvet.model.errors import MemvetError, shown
from memvet.model.period import Period
from memvet.store import Store
from memvet.text.dates import parse_day
from memvet.text.fold import fold
from memvet.text.language import tr


def read_period(store: Store, given: object) -> Period:
    """With none, this week. A day stands for its week."""
    today = date.fromisoformat(store.today().iso)
    words = fold(values.label("period", given or ""))
    relative = {
        ("", "week", "this week", "本周", "这周"): Period.week_of(today),
        ("last week", "上周"): Period.week_of(today - timedelta(7)),
        ("month", "this month", "本月", "这个月"): Period.month_of(today),
        ("last month", "上月", "上个月"): Period.month_of(today.replace(day=1) - timedelta(1)),
    }
    period = next((each for names, each in relative.items() if words.replace("-", " ") in names), None)
    day = parse_day(words)
    period = period or (Period.week_of(day) if day and 1000 < day.year < 3000 else Period.named_in(words))
    if period is None:
        raise MemvetError(
            "bad_period",
            tr(
                f"{shown(given)} is not a week or a month. Write it like 2026-W30, 2026-07 or last-week.",
                f"{shown(given)} 不是有效的周或月。请写成 2026-W30、2026-07 或“上周”。",
            ),
        )
    return period
