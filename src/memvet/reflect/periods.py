"""The period that someone names."""

from datetime import date, timedelta

from memvet.model import values
from memvet.model.period import Period, bad_period
from memvet.store import Store
from memvet.text.fold import fold


def read_period(store: Store, given: object) -> Period:
    """With none, this week."""
    today = date.fromisoformat(store.today().iso)
    words = fold(values.label("period", given or ""))
    relative = {
        ("", "week", "weekly", "this week", "本周", "这周"): Period.week_of(today),
        ("last week", "上周"): Period.week_of(today - timedelta(7)),
        ("month", "monthly", "this month", "本月", "这个月"): Period.month_of(today),
        ("last month", "上月", "上个月"): Period.month_of(today.replace(day=1) - timedelta(1)),
    }
    period = next((each for names, each in relative.items() if words.replace("-", " ") in names), None)
    period = period or Period.read(words)
    if period is None:
        raise bad_period(given)
    return period
