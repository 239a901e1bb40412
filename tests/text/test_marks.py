from datetime import UTC, datetime

import pytest

from memvet.language.dates import parse_instant
from memvet.language.marks import Marked, read_marks


def test_chinese_marks_are_read_from_the_end():
    marked = read_marks("报价有效期是7天 #报价 #流程管理 #评分:8 #有效期:长期 #时间:2024-03-20 15:30")
    assert marked == Marked(
        "报价有效期是7天", ("报价", "流程管理"), 8, None, parse_instant("2024-03-20 15:30")
    )


def test_english_marks_are_read_in_any_order():
    marked = read_marks("We use C# #time:2024-03-20T15:30Z #style #Score:7.5 #valid:short #style\n")
    assert marked == Marked("We use C#", ("style",), 7.5, 30, datetime(2024, 3, 20, 15, 30, tzinfo=UTC))


def test_full_width_marks_read_the_same_and_the_text_keeps_its_forms():
    assert read_marks("先测试，再发布。＃流程　＃评分：９") == Marked("先测试，再发布。", ("流程",), 9)


@pytest.mark.parametrize(
    ("term", "days"), [("短期", 30), ("中期", 180), ("长期", None), ("14天", 14), ("2w", 14)]
)
def test_a_term_becomes_days(term, days):
    assert read_marks(f"Deploy on Fridays #有效期:{term}") == Marked("Deploy on Fridays", days=days)


@pytest.mark.parametrize(
    "text",
    [
        *(
            "fixes issue #12",
            "I write C#",
            "colour is #fff",
            "brand blue #1a2b3c",
            "#only #marks #评分:8",
            "",
        ),
        *(
            "post releases in #announcements",
            "see https://example.com/#intro",
            "the #general channel is quiet",
        ),
        *(
            "发布通知发到 #releases",
            "Rule #评分:11",
            "Rule #时间:2024-02-30",
            "Notes\n# Heading",
            "Use #include",
        ),
    ],
)
def test_what_only_looks_like_a_mark_stays_in_the_text(text):
    assert read_marks(text) == Marked(text)


def test_marks_stop_where_the_text_begins():
    assert read_marks("fixes issue #12 #bugs") == Marked("fixes issue #12", ("bugs",))


@pytest.mark.parametrize("text", ["Always log in", "先看文档再调用", "代码放在 src 下，测试放在"])
def test_a_score_is_a_mark_whatever_word_precedes_it(text):
    assert read_marks(f"{text} #流程 #评分:8") == Marked(text, ("流程",), 8)
