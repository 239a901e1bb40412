"""A card marks the numbers, dates, links and negations in which a claim and its quote differ."""

import re
from itertools import product

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st
from support import WORTHY, relayed

from memvet.cli.app import app


@pytest.fixture
def marked(memory, monkeypatch):
    """What the owner is shown as being only in the claim, and only in the quote."""
    monkeypatch.setenv("COLUMNS", "400")
    letters = map("".join, product("bcdfg", repeat=4))  # What was rejected may not be proposed again.

    def review(claim, quote):
        card = memory.agent("codex").propose(
            f"Note {next(letters)}x: {claim}",
            source=relayed(f"note that {quote}"),
            **WORTHY,
        )
        assert card.status == "pending", card
        shown = CliRunner().invoke(app, ["review"], input="q\n", catch_exceptions=False).output
        assert "note that" in shown
        memory.reject(card.proposal_id)
        return tuple("".join(re.findall(f"Only in the {side}: (.*)", shown)) for side in ("claim", "quote"))

    return review


@pytest.mark.parametrize(
    ("claim", "quote"),
    [
        ("Quotes are valid for 7 days", "quotes last seven days"),
        ("报价有效期为7天", "报价有效期是一周"),
        ("The limit is 7", "上限是七个"),
        ("The launch is on 2026-10-01", "we launch on October 1st"),
        ("Reviews are on Fridays", "周五评审"),
        ("Never commit secrets", "don’t commit secrets"),
        ("这个方案不错", "这个方案特别好"),
        ("Docs: https://example.com/v2/", "see https://example.com/v2."),
    ],
)
def test_other_spellings_of_the_same_details_are_not_marked(marked, claim, quote):
    assert marked(claim, quote) == ("", "")


@pytest.mark.parametrize(
    ("kind", "frame", "claimed", "quoted"),
    [
        ("number", "Quotes are valid for {}", "30 days", "Seven days"),
        ("number", "Quotes are valid for {}", "7 days", "7 weeks"),
        ("number", "报价有效期为{}", "三十天", "７天"),
        ("number", "The offset is {}", "-5", "5"),
        ("number", "We run Python {}", "3.10", "3.1"),
        ("date", "It starts on {}", "2026-10-01", "2 October 2026"),
        ("date", "评审在{}", "周二", "星期四"),
        ("link", "文档在{}。", "https://example.com/1", "https://example.org/2"),
        ("link", "Write to {}.", "jo@example.com", "jo@example.org"),
    ],
)
def test_a_detail_that_differs_is_marked_as_written_on_both_sides(marked, kind, frame, claimed, quoted):
    assert marked(frame.format(claimed), frame.format(quoted)) == (
        f"{claimed} ({kind})",
        f"{quoted} ({kind})",
    )


def test_a_negation_on_one_side_is_marked_there(marked):
    assert marked("I eat meat", "I no longer eat meat") == ("", "no longer (negation)")
    assert marked("我不吃辣", "我吃辣") == ("不 (negation)", "")


@pytest.mark.parametrize(
    ("plain", "spellings"),
    [
        ("14 days", ["two weeks", "a fortnight", "十四天", "两个星期", "１４天", "14-day"]),
        ("1 day", ["24 hours", "One Day", "一天"]),
        ("1800 seconds", ["half an hour", "30 min", "半小时", "三十分钟"]),
        ("90 minutes", ["1.5 hours", "one and a half hours", "一个半小时"]),
        ("6 months", ["six months", "半年"]),
        ("3 workdays", ["3 business days", "三个工作日"]),
        ("15000 yuan", ["¥15,000", "一万五千元", "一万五块", "1.5万元"]),
        ("8000 dollars", ["$8k", "eight thousand dollars"]),
        ("15 percent", ["15%", "fifteen percent", "百分之十五"]),
        ("125", ["one hundred and twenty-five", "一百二十五", "125th"]),
        ("105", ["一百零五"]),
        ("2", ["twice", "两次", "第二"]),
        ("15:30", ["3:30pm", "下午三点半", "half past three"]),
        ("12:00", ["noon", "12 pm", "中午十二点"]),
        ("3.10", ["v3.10"]),
        ("1.2.3", ["v1.2.3"]),
    ],
)
def test_every_spelling_of_a_quantity_reads_the_same(marked, plain, spellings):
    listed = " | ".join(spellings)
    assert marked(listed, plain) == ("", "")
    assert marked(listed, "it depends")[0] == ", ".join(f"{each} (number)" for each in spellings)


def test_words_that_hold_a_numeral_are_no_quantities(marked):
    assert marked("a cat | the one | often | utf8 | 一直统一用 | 张三来 | 快一点", "it depends") == ("", "")


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Shipped on 8 May, 2023.", ["8 May, 2023"]),
        ("What happened in February 2024?", ["February 2024"]),
        ("She moved in 2023.", ["2023"]),
        ("自２０２６年１０月１日起生效", ["２０２６年１０月１日"]),
        ("自2026-10-01起生效", ["2026-10-01"]),
        ("2023年12月的报价", ["2023年12月"]),
        ("她2023年搬家了", ["2023年"]),
        ("张三周五来", ["周五"]),
        ("from May 2023 to 2024-01-05", ["May 2023", "2024-01-05"]),
    ],
)
def test_days_months_and_years_are_found_inside_a_text(marked, text, found):
    assert marked(text, "it depends")[0] == ", ".join(f"{each} (date)" for each in found)


@pytest.mark.parametrize(
    "text",
    [
        "version 2024.10.1 | v2024.1.2 | certifi==2024.2.2 | 版本2024.1.2 | port 2023 | 10.2023.1.5",
        "it costs $2023 | done in 2000 ms | a limit of 2048 tokens | a size of 2048 | a budget of 2000",
        "you may go | these 2 may fail | 有效期3个月 | 有效期是5年 | 线上周报 | 在此之前天气很好",
        "2026年2月30日 | 01/02/2026",
    ],
)
def test_versions_amounts_and_doubtful_days_are_not_dates(marked, text):
    assert "(date)" not in marked(text, "it depends")[0]


@settings(max_examples=40)
@given(
    st.lists(st.sampled_from([*"019.,:%$ 一两十百万半点个天月年第k", "one ", "hundred ", "a ", "pm", "İ"]))
)
def test_any_run_of_numerals_is_read_the_same_in_a_claim_and_its_quote(marked, pieces):
    text = f"it is {''.join(pieces)} wide"
    assert marked(text, text) == ("", "")
