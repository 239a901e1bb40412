import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memvet.language.conflicts import relation


def labelled(name):
    lines = (Path(__file__).parents[2] / "benchmarks" / name).read_text("utf-8").splitlines()
    return [json.loads(line) for line in lines]


PAIRS = labelled("conflict_pairs.jsonl")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Quotes are valid for two weeks", "Quote validity is now seven days"),
        ("报价有效期是两周", "报价的有效期改成七天了"),
        ("I drink coffee every morning", "I no longer drink coffee"),
        ("The capital of Ruritania is Strelsau.", "The capital of Ruritania is Zenda."),
        ("每周二发布新版本", "每周四发布新版本"),
        ("The trial lasts 14 days", "New users get a 30-day trial"),
        ("The newsletter goes out weekly", "We send the newsletter every two weeks"),
        ("Standup is at 9:30", "Standup moved to 10"),
        ("Releases are tagged manually", "Releases are tagged automatically"),
        ("我喜欢跑步", "我讨厌跑步"),
        ("周报发给张总", "周报发给李总"),
        ("We use Redis for queues", "We use Kafka for queues"),
        ("Review is optional for docs", "Review is required for docs"),
        ("我喜欢深色主题", "我现在喜欢浅色主题"),
        ("Editor: Vim", "Editor: Helix"),
        ("I like tea. I live in Ghent.", "I live in Utrecht, and I cycle a lot."),
        ("Ana owns billing", "Billing is owned by Raj"),
        ("The port is 8080", "Ｔｈｅ ｐｏｒｔ ｉｓ ９０９０"),
    ],
)
def test_another_value_or_a_negation_is_a_conflict(old, new):
    assert relation(new, old) == "conflict"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Quotes are valid for two weeks", "Quotes are valid for 14 days"),
        ("报价有效期是两周", "报价有效期为十四天"),
        ("2026/03/01 10:35 Build started", "2026/03/01 11:11 Build started"),
        ("Mei likes early films", "Mei likes late films"),
        ("Mei likes green tea", "Mei likes black tea"),
        ("The launch is on 3 March", "The launch is on 2027-03-03"),
        ("Mei ran 5 km on 2026-03-01", "Mei ran 8 km on 2026-03-08"),
    ],
)
def test_a_paraphrase_or_a_second_fact_is_similar(old, new):
    assert relation(new, old) == "similar"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Quotes are valid for 14 days", "The office plant needs water every 14 days"),
        ("Ana lives in Paris", "Ben lives in Rome"),
        ("日志保留30天", "我喜欢爬山"),
        ("The port is 8080", "Is the port 9090?"),
        ("", "…"),
    ],
)
def test_other_subjects_and_questions_are_unrelated(old, new):
    assert relation(new, old) is None


@pytest.mark.parametrize(
    ("name", "recall", "precision"),
    [("conflict_pairs.jsonl", 0.97, 0.97), ("conflict_pairs_reworded.jsonl", 0.82, 0.94)],
)
def test_the_labelled_pairs_keep_their_scores(name, recall, precision):
    pairs = labelled(name)
    found = [pair["conflict"] for pair in pairs if relation(pair["new"], pair["old"]) == "conflict"]
    assert sum(found) >= recall * sum(pair["conflict"] for pair in pairs)
    assert sum(found) >= precision * len(found)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("I prefer tabs", "I prefer dark mode"),
        ("I prefer Python", "I prefer Firefox"),
        ("我偏好深色主题", "我偏好简短回答"),
        ("接口超时时间是30秒", "数据库超时时间改成5秒"),
        ("标准报价有效期是14天", "企业报价有效期改成30天"),
        ("报价需在 2 天内回复", "标准报价有效期为 7 天。"),
    ],
)
def test_a_value_of_another_slot_is_no_conflict(old, new):
    assert relation(new, old) != "conflict"


def test_no_labelled_text_conflicts_with_itself():
    texts = [pair[side] for pair in PAIRS for side in ("old", "new")]
    assert [text for text in texts if relation(text, text) == "conflict"] == []


PIECES = sorted(
    {word for pair in PAIRS for word in pair["new"].split()} | {*"，。:?`不了改到从由是在的我", "\n"}
)
TEXTS = st.lists(st.sampled_from(PIECES), max_size=12).map(" ".join) | st.text(max_size=30)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(TEXTS, TEXTS)
def test_any_two_texts_get_an_answer(new, old):
    assert relation(new, old) in ("conflict", "similar", None)


@pytest.mark.parametrize("pattern", ["Team {} meets in room {}", "Warehouse {} stocks product {}"])
def test_a_numbered_thing_is_a_subject_of_its_own(pattern):
    assert relation(pattern.format(1, 7), pattern.format(1, 14)) == "conflict"
    assert relation(pattern.format(1, 7), pattern.format(2, 14)) != "conflict"
