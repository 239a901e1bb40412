import time
from datetime import UTC, date, datetime

import pytest

from memvet.language.dates import find_dates, parse_day, parse_instant

FRIDAY = date(2026, 12, 25)


@pytest.fixture
def in_shanghai(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "CST-8")
        time.tzset()
        yield
    time.tzset()


def named(text, today=None):
    return [
        (text[span.start : span.end], str(span.first), str(span.last)) for span in find_dates(text, today)
    ]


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
def test_a_day_is_read_however_it_is_written(text):
    assert parse_day(text) == date(2026, 10, 1)


@pytest.mark.parametrize(
    "text",
    [
        "",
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
        "2026-W40-4",
        "9" * 5000,
    ],
    ids=lambda text: text[:20],
)
def test_an_impossible_or_ambiguous_day_is_no_day(text):
    assert parse_day(text) is None


def test_day_and_month_are_read_in_either_order_when_only_one_is_possible():
    assert parse_day("25/12/2026") == parse_day("12/25/2026") == FRIDAY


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
def test_an_instant_is_given_in_utc_and_is_local_without_a_zone(text, in_shanghai):
    instant = parse_instant(text)
    assert (instant, instant.tzinfo) == (datetime(2026, 10, 1, 7, 30, tzinfo=UTC), UTC)


@pytest.mark.parametrize("text", ["2026-10-01", "2026年10月1日", "Oct 1, 2026 12:00 am"])
def test_a_bare_day_begins_at_local_midnight(text, in_shanghai):
    assert parse_instant(text) == datetime(2026, 9, 30, 16, tzinfo=UTC)


@pytest.mark.parametrize(
    "text",
    ["", "15:30", "2026-10-01 25:00", "2026-02-30 10:00", "2026/10/1 10:00 +99", "0001-01-01T00:00+08:00"],
)
def test_an_impossible_instant_is_none(text):
    assert parse_instant(text) is None


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Shipped on 8 May, 2023.", ("8 May, 2023", "2023-05-08", "2023-05-08")),
        ("at 2023-05-08T10:00Z", ("2023-05-08", "2023-05-08", "2023-05-08")),
        ("What happened in February 2024?", ("February 2024", "2024-02-01", "2024-02-29")),
        ("She moved in 2023.", ("2023", "2023-01-01", "2023-12-31")),
        ("自２０２６年１０月１日起生效", ("２０２６年１０月１日", "2026-10-01", "2026-10-01")),
        ("自2026-10-01起生效", ("2026-10-01", "2026-10-01", "2026-10-01")),
        ("2023年12月的报价", ("2023年12月", "2023-12-01", "2023-12-31")),
        ("她2023年搬家了", ("2023年", "2023-01-01", "2023-12-31")),
    ],
)
def test_days_months_and_years_are_found_inside_a_text(text, found):
    assert named(text) == named(text, FRIDAY) == [found]


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("yesterday", "2026-12-24", "2026-12-24"),
        ("前天", "2026-12-23", "2026-12-23"),
        ("last week", "2026-12-14", "2026-12-20"),
        ("last weekend", "2026-12-19", "2026-12-20"),
        ("last Tuesday", "2026-12-22", "2026-12-22"),
        ("上周二", "2026-12-15", "2026-12-15"),
        ("next month", "2027-01-01", "2027-01-31"),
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
def test_relative_and_yearless_dates_need_today(text, first, last):
    assert [span[1:] for span in named(text, FRIDAY)] == [(first, last)]
    assert named(text) == []


@pytest.mark.parametrize(
    "text",
    [
        *("version 2024.10.1", "v2024.1.2", "certifi==2024.2.2", "版本2024.1.2", "port 2023", "10.2023.1.5"),
        *(
            "it costs $2023",
            "done in 2000 ms",
            "a limit of 2048 tokens",
            "a batch size of 2048",
            "you may go",
        ),
        *("these 2 may fail", "2026年2月30日", "有效期3个月", "线上周报", "在此之前天气很好", "01/02/2026"),
        *("a budget of 2000", "有效期是5年"),
    ],
)
def test_versions_ports_and_amounts_are_not_dates(text):
    assert named(text, FRIDAY) == []


def test_several_dates_come_in_the_order_written():
    assert [span[0] for span in named("from May 2023 until 2024-01-05")] == ["May 2023", "2024-01-05"]
