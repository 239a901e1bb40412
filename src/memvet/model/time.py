"""Days and instants. Both are kept as ISO strings: a day is the owner's, an instant is in UTC."""

from collections.abc import Callable
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple, Self

from memvet.language.dates import find_dates, parse_day, parse_instant
from memvet.language.messages import tr
from memvet.model.errors import MemvetError, shown

Clock = Callable[[], datetime]

_DAY_LENGTH = len("2026-10-01")
# Wide enough for any memory, and clear of the years at which date arithmetic overflows.
_YEARS = range(1000, 9999)


def system_clock() -> datetime:
    return datetime.now(UTC)


def instant(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="microseconds").replace("+00:00", "Z")


def is_day(when: str) -> bool:
    return len(when) == _DAY_LENGTH


def day_of(when: str) -> str:
    """The local day of a day or an instant."""
    return when if is_day(when) else datetime.fromisoformat(when).astimezone().date().isoformat()


def instant_of(when: str) -> str:
    """The instant at which a day begins; an instant as it is."""
    if not is_day(when):
        return when
    # By way of a timestamp, since `astimezone` is an hour early where daylight saving skips midnight.
    return instant(datetime.fromtimestamp(datetime.fromisoformat(when).timestamp(), UTC))


def days_after(day: str, days: int) -> str:
    return (date.fromisoformat(day) + timedelta(days)).isoformat()


class Day(NamedTuple):
    """The day that a question is about, with the instant at which it ends."""

    iso: str
    end: str

    @classmethod
    def of(cls, when: str) -> Self:
        day = day_of(when)
        return cls(day, instant_of(days_after(day, 1)))

    def has_reached(self, when: str) -> bool:
        return when <= self.iso if is_day(when) else when < self.end


def read_when(name: str, value: object) -> str:
    """A day if the value names one, else an instant."""
    parsed = value if isinstance(value, date) else None
    if isinstance(value, str) and len(value) < 100:
        parsed = parse_day(value) or parse_instant(value)
    if parsed is None or parsed.year not in _YEARS:
        raise MemvetError(
            "bad_date",
            tr(
                f"{name}: {shown(value)} is not a date. Write it like 2026-10-01.",
                f"{name}：{shown(value)} 不是有效的日期。请写成 2026-10-01 或 2026年10月1日。",
            ),
        )
    return instant(parsed) if isinstance(parsed, datetime) else parsed.isoformat()


def read_day(name: str, value: object, today: Day | None = None) -> str:
    """Given `today`, it also reads "yesterday" and 上周五."""
    if today and isinstance(value, str) and (said := value.strip()[:100]):
        for span in find_dates(said, date.fromisoformat(today.iso)):
            if span.end - span.start == len(said) and span.first == span.last:
                return span.first.isoformat()
    return day_of(read_when(name, value))
