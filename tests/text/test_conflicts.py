import json
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st


def relations(memory, old, new):
    memory.remember(old)
    return [other.relation for other in memory.remember(new).related]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("报价有效期是两周", "报价的有效期改成七天了"),
        ("I drink coffee every morning", "I no longer drink coffee"),
        ("The capital of Ruritania is Strelsau.", "The capital of Ruritania is Zenda."),
        ("每周二发布新版本", "每周四发布新版本"),
        ("The newsletter goes out weekly", "The newsletter goes out every two weeks"),
        ("Releases are tagged manually", "Releases are tagged automatically"),
        ("我喜欢跑步", "我不喜欢跑步"),
        ("We use Redis for queues", "We use Kafka for queues"),
        ("CI runs on Jenkins", "CI runs on Buildkite"),
        ("We track bugs in Jira", "Bugs are tracked in Linear"),
        ("Install with npm", "Install with pnpm, not npm"),
        ("Editor: Vim", "Editor: Helix"),
        ("I like tea. I live in Ghent.", "I live in Utrecht, and I cycle a lot."),
        ("Ana owns billing", "Raj owns billing"),
        ("我在腾讯上班", "我在阿里上班"),
        ("Team 1 meets in room 7", "Team 1 meets in room 14"),
        ("The port is 8080", "Ｔｈｅ ｐｏｒｔ ｉｓ ９０９０"),
    ],
)
def test_another_value_or_a_negation_is_a_conflict(memory, old, new):
    assert relations(memory, old, new) == ["conflict"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Quotes are valid for two weeks", "Quotes are valid for 14 days"),
        ("报价有效期是两周", "报价有效期为十四天"),
        ("2026/03/01 10:35 Build started", "2026/03/01 11:11 Build started"),
        ("Mei likes green tea", "Mei likes black tea"),
        ("The launch is on 3 March", "The launch is on 2027-03-03"),
        ("Mei ran 5 km on 2026-03-01", "Mei ran 8 km on 2026-03-08"),
        ("Widget 3 is blue", "Widget 4 is blue"),
        ("Writer 1 made note 2", "Writer 1 made note 3"),
        ("Sample entry 7", "Sample entry 8"),
        ("Team 1 meets in room 7", "Team 2 meets in room 14"),
        ("客户账期 60 天", "鼎丰的客户账期为 90 天"),
        ("The timeout is 30 seconds", "The timeout is 5 seconds in tests"),
        ("Orders ship in 2 days", "During holidays, orders ship in 5 days"),
        ("The port is 8080", "Is the port 9090?"),
        ("差旅费由客户承担", "差旅费由我们自己承担"),
    ],
)
def test_a_paraphrase_a_second_fact_a_narrower_rule_or_a_doubt_is_only_similar(memory, old, new):
    assert relations(memory, old, new) == ["similar"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Quotes are valid for 14 days", "The office plant needs water every 14 days"),
        ("Ana lives in Paris", "Ben lives in Rome"),
        ("陈力群是我的师兄", "陈力群下个月要调去上海"),
        ("I prefer tabs", "I prefer dark mode"),
        ("I prefer Python", "I prefer Firefox"),
        ("我偏好深色主题", "我偏好简短回答"),
        ("接口超时时间是30秒", "数据库超时时间改成5秒"),
        ("标准报价有效期是14天", "企业报价有效期改成30天"),
        ("报价需在 2 天内回复", "标准报价有效期为 7 天。"),
    ],
)
def test_a_value_of_another_subject_or_slot_is_no_conflict(memory, old, new):
    assert "conflict" not in relations(memory, old, new)


PAIRS = (Path(__file__).parents[2] / "benchmarks/conflict_pairs.jsonl").read_text("utf-8").splitlines()
PIECES = {word for line in PAIRS for word in json.loads(line)["new"].split()} | {
    *"，。:?`不了改到从由是在的我"
}
TEXTS = st.lists(st.sampled_from(sorted(PIECES)), min_size=1, max_size=12).map(" ".join)


@settings(max_examples=60, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(TEXTS)
def test_any_row_of_words_can_be_compared_with_what_is_remembered(memory, text):
    assert memory.remember(f"Note {text}").status in ("saved", "duplicate")
