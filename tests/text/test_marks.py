import pytest
from support import day


@pytest.fixture
def saved(memory):
    return lambda text: memory.show(memory.remember(text).record_id)


def test_chinese_marks_are_read_from_the_end(saved, in_shanghai):
    record = saved("报价有效期是7天 #报价 #流程管理 #评分:8 #有效期:长期 #时间:2024-03-20 15:30")
    assert (record.text, record.tags, record.score) == ("报价有效期是7天", ["报价", "流程管理"], 8)
    assert (record.valid_until, record.observed_at[:16]) == (None, "2024-03-20T07:30")


def test_english_marks_are_read_in_any_order(saved):
    record = saved("We use C# #time:2024-03-20T15:30Z #style #Score:7.5 #valid:long #style\n")
    assert (record.text, record.tags, record.score) == ("We use C#", ["style"], 7.5)
    assert record.observed_at[:16] == "2024-03-20T15:30"


def test_full_width_marks_read_the_same_and_the_text_keeps_its_forms(saved):
    record = saved("先测试，再发布。＃流程　＃评分：９")
    assert (record.text, record.tags, record.score) == ("先测试，再发布。", ["流程"], 9)


@pytest.mark.parametrize(
    ("term", "days"), [("short", 30), ("短期", 30), ("中期", 180), ("14天", 14), ("2w", 14)]
)
def test_a_term_becomes_days(saved, term, days):
    record = saved(f"Deploy on Fridays #有效期:{term}")
    assert (record.text, record.valid_until) == ("Deploy on Fridays", day(days))


@pytest.mark.parametrize(
    "text",
    [
        *(
            "fixes issue #12",
            "I write C#",
            "colour is #fff",
            "brand blue #1a2b3c",
            "#only #marks #评分:8",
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
def test_what_only_looks_like_a_mark_stays_in_the_text(saved, text):
    record = saved(text)
    assert (record.text, record.tags, record.score) == (text, [], None)


def test_marks_stop_where_the_text_begins(saved):
    record = saved("fixes issue #12 #bugs")
    assert (record.text, record.tags) == ("fixes issue #12", ["bugs"])


@pytest.mark.parametrize("text", ["Always log in", "先看文档再调用", "代码放在 src 下，测试放在"])
def test_a_score_is_a_mark_whatever_word_precedes_it(saved, text):
    record = saved(f"{text} #流程 #评分:8")
    assert (record.text, record.tags, record.score) == (text, ["流程"], 8)
