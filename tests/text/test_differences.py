import pytest

from memvet.language.differences import Difference, differences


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
def test_other_spellings_of_the_same_details_are_not_marked(claim, quote):
    assert differences(claim, quote) == []


@pytest.mark.parametrize(
    ("kind", "frame", "claimed", "quoted"),
    [
        ("number", "Quotes are valid for {}", "30 days", "Seven days"),
        ("number", "Quotes are valid for {}", "7 days", "7 weeks"),
        ("number", "报价有效期为{}", "三十天", "７天"),
        ("date", "It starts on {}", "2026-10-01", "2 October 2026"),
        ("date", "评审在{}", "周二", "星期四"),
        ("link", "文档在{}。", "https://example.com/1", "https://example.org/2"),
        ("link", "Write to {}.", "jo@example.com", "jo@example.org"),
    ],
)
def test_a_detail_that_differs_is_marked_as_written_on_both_sides(kind, frame, claimed, quoted):
    assert differences(frame.format(claimed), frame.format(quoted)) == [
        Difference(kind, claimed, "claim"),
        Difference(kind, quoted, "quote"),
    ]


def test_a_negation_on_one_side_is_marked_there():
    assert differences("I eat meat", "I no longer eat meat") == [Difference("negation", "no longer", "quote")]
    assert differences("我不吃辣", "我吃辣") == [Difference("negation", "不", "claim")]


def test_a_minus_sign_is_part_of_its_number():
    assert [each.text for each in differences("The offset is -5", "the offset is 5")] == ["-5", "5"]
