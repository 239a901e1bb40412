from datetime import date, datetime, timedelta

import pytest
from support import codes

from memvet import Memory, MemvetError


@pytest.fixture
def memory(home):
    """On Friday 25 December 2026."""
    with Memory(home, project="atlas", clock=lambda: datetime(2026, 12, 25, 12).astimezone()) as handle:
        yield handle


def saved(memory, text="The day rate is 800", **fields):
    return memory.show(memory.remember(text, **fields).record_id)


@pytest.mark.parametrize(
    "text",
    [
        *("2026-10-01", " 2026-10-1\n", "2026/10/1", "2026.10.1", "２０２６－１０－０１", "2026年10月1日"),
        *(
            "2026 年 10 月 1 号",
            "二〇二六年十月一日",
            "2026年10月1日 星期四",
            "1 October 2026",
            "1st of Oct 2026",
        ),
        *("October 1, 2026", "Oct. 1st 2026", "Thursday, 1 October, 2026", "01-Oct-2026"),
    ],
)
def test_a_day_is_read_however_it_is_written(memory, text):
    assert saved(memory, valid_from=text).valid_from == "2026-10-01"


@pytest.mark.parametrize(
    "text",
    [
        "soon",
        "2026-02-30",
        "2026-13-01",
        "2026年2月30日",
        "01/02/2026",
        "2026-10",
        "May 2023",
        "0000-01-01",
        "2026-10-01 or so",
        "2026-10/01",
        "9" * 5000,
    ],
    ids=lambda text: text[:20],
)
def test_an_impossible_or_ambiguous_day_is_refused(memory, text):
    assert memory.remember("The day rate is 800", valid_from=text).status == "refused"


@pytest.mark.parametrize("text", ["25/12/2026", "12/25/2026"])
def test_day_and_month_are_read_in_either_order_when_only_one_is_possible(memory, text):
    assert saved(memory, valid_from=text).valid_from == "2026-12-25"


@pytest.mark.parametrize(
    "text",
    [
        *("2026-10-01T07:30:00Z", "2026-10-01 15:30", "2026-10-01T09:30:00+02:00", "2026/10/1 15:30"),
        *(
            "2026年10月1日下午3点30分",
            "2026年10月1日 15：30",
            "October 1, 2026 at 3:30 pm",
            "1 Oct 2026 07:30 UTC",
        ),
        *("3:30 pm on 1 October, 2026", "Thu, 01 Oct 2026 02:30:00 -0500", "2026.10.1 15:30 GMT+8"),
    ],
)
def test_an_instant_is_given_in_utc_and_is_local_without_a_zone(in_shanghai, memory, text):
    assert saved(memory, observed_at=text).observed_at[:16] == "2026-10-01T07:30"


def test_twelve_in_the_morning_is_local_midnight(in_shanghai, memory):
    assert saved(memory, observed_at="Oct 1, 2026 12:00 am").observed_at[:16] == "2026-09-30T16:00"


@pytest.mark.parametrize(
    "text",
    ["15:30", "2026-10-01 25:00", "2026-02-30 10:00", "2026/10/1 10:00 +99", "0001-01-01T00:00+08:00"],
)
def test_an_impossible_instant_is_refused(memory, text):
    assert codes(memory.remember("The day rate is 800", observed_at=text)) == ["bad_date"]


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("yesterday", "2026-12-24", "2026-12-24"),
        ("前天", "2026-12-23", "2026-12-23"),
        ("last week", "2026-12-14", "2026-12-20"),
        ("last weekend", "2026-12-19", "2026-12-20"),
        ("last Tuesday", "2026-12-22", "2026-12-22"),
        ("上周二", "2026-12-15", "2026-12-15"),
        ("February 2024", "2024-02-01", "2024-02-29"),
        ("2023年", "2023-01-01", "2023-12-31"),
        ("上个月", "2026-11-01", "2026-11-30"),
        ("上个季度", "2026-07-01", "2026-09-30"),
        ("去年", "2025-01-01", "2025-12-31"),
        ("去年5月", "2025-05-01", "2025-05-31"),
        ("three days ago", "2026-12-22", "2026-12-22"),
        ("十二天前", "2026-12-13", "2026-12-13"),
        ("10月1日", "2026-10-01", "2026-10-01"),
        ("October 1st", "2026-10-01", "2026-10-01"),
        ("in June", "2026-06-01", "2026-06-30"),
        ("last December", "2025-12-01", "2025-12-31"),
    ],
)
def test_a_question_about_a_period_finds_what_was_noted_within_it_first(memory, text, first, last):
    days = (date.fromisoformat(first) - timedelta(1), first, last, date.fromisoformat(last) + timedelta(1))
    noted = [
        saved(memory, f"Invoice sent to {client}", observed_at=f"{day} 09:00").id
        for client, day in zip(("Acme", "Birch", "Cedar", "Dune"), days, strict=True)
    ]
    assert {hit.id for hit in memory.recall(f"invoice {text}").hits[:2]} == set(noted[1:3])


@pytest.mark.parametrize("day", ["yesterday", "昨天", "3 days ago", "前天"])
def test_a_question_can_be_about_a_day_that_is_named_from_today(memory, day):
    old = memory.remember("The day rate is 800", valid_from="2026-11-25")
    memory.remember("The day rate is 900", replaces=old.record_id)
    assert [hit.text for hit in memory.recall("day rate", as_of=day).hits] == ["The day rate is 800"]


def test_a_period_is_no_day(memory):
    with pytest.raises(MemvetError, match="not a date"):
        memory.recall("day rate", as_of="last month")
