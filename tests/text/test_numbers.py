import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memvet.language.numbers import values


@pytest.mark.parametrize(
    ("amount", "unit", "spellings"),
    [
        ("14", "day", ["14 days", "two weeks", "a fortnight", "十四天", "两个星期", "１４天", "14-day"]),
        ("1", "day", ["24 hours", "One Day", "一天"]),
        ("1800", "second", ["half an hour", "30 min", "半小时", "三十分钟"]),
        ("5400", "second", ["1.5 hours", "one and a half hours", "一个半小时"]),
        ("6", "month", ["six months", "半年"]),
        ("3", "workday", ["3 business days", "三个工作日"]),
        ("15000", "yuan", ["¥15,000", "一万五千元", "一万五块", "1.5万元"]),
        ("8000", "dollar", ["$8k", "eight thousand dollars"]),
        ("15", "percent", ["15%", "fifteen percent", "百分之十五"]),
        ("125", "", ["one hundred and twenty-five", "一百二十五", "125th"]),
        ("105", "", ["一百零五"]),
        ("2", "", ["twice", "两次", "第二"]),
        ("15:30", "clock", ["3:30pm", "15:30", "下午三点半", "half past three"]),
        ("12:00", "clock", ["noon", "12 pm", "中午十二点"]),
        ("3.10", "", ["3.10", "v3.10"]),
        ("1.2.3", "", ["1.2.3", "v1.2.3"]),
    ],
)
def test_every_spelling_of_a_quantity_reads_the_same(amount, unit, spellings):
    for spelling in spellings:
        text = f"→ {spelling}."
        found = [(value.amount, value.unit, text[value.start : value.end]) for value in values(text)]
        assert found == [(amount, unit, spelling)]


@pytest.mark.parametrize(
    "text",
    [
        "a cat",
        "no one came",
        "often",
        "utf8",
        "一直统一用",
        "张三周五来",
        "快一点",
        "on 2026-10-01",
        "10月1日",
    ],
)
def test_words_and_dates_are_no_quantities(text):
    assert values(text) == []


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from([*"019.,:%$ 一两十百万半点个天月年第k", "one ", "hundred ", "a ", "pm", "İ"]))
)
def test_spans_lie_in_the_text_and_never_overlap(pieces):
    text = "".join(pieces)
    edges = [0, *(edge for value in values(text) for edge in (value.start, value.end)), len(text)]
    assert edges == sorted(edges)
