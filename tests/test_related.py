from pathlib import Path

import pytest


def conflicts(outcome):
    return [other.id for other in outcome.related if other.relation == "conflict"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Quotes are valid for two weeks", "Quote validity is now seven days"),
        ("We use npm", "We switched to pnpm"),
        ("I live in Berlin", "I just moved to Lisbon"),
        ("我住在北京", "我搬到上海了"),
        ("我的车是比亚迪", "我的车换成了特斯拉"),
    ],
)
def test_a_conflict_is_saved_and_reported_even_with_no_word_in_common(memory, old, new):
    earlier = memory.remember(old)
    outcome = memory.remember(new)
    assert (outcome.status, conflicts(outcome)) == ("saved", [earlier.record_id])


def test_a_conflict_is_found_among_many_records_of_the_same_shape(memory):
    ids = [memory.remember(f"Room {number} has {number + 5} seats").record_id for number in range(100, 140)]
    assert conflicts(memory.remember("Room 103 has 12 seats")) == [ids[3]]


def test_a_replaced_record_conflicts_with_nothing(memory):
    old = memory.remember("Quotes are valid for 14 days")
    current = memory.remember("Quotes are valid for 7 days", replaces=old.record_id)
    assert conflicts(current) == []
    assert conflicts(memory.remember("Quotes are valid for 30 days")) == [current.record_id]


@pytest.mark.parametrize(
    ("first", "second", "relation"),
    [
        ({"subject": "Acme"}, {"subject": "Globex"}, "similar"),
        ({"subject": "Acme"}, {"subject": "ACME"}, "conflict"),
        ({"paths": ["web/**"]}, {"paths": ["api/**"]}, "similar"),
        ({"paths": ["web/**"]}, {"paths": ["web/admin/**"]}, "conflict"),
    ],
)
def test_records_conflict_only_where_both_apply(memory, first, second, relation):
    memory.remember("The timeout is 30 seconds", **first)
    outcome = memory.remember("The timeout is 60 seconds", **second)
    assert [other.relation for other in outcome.related] == [relation]


def test_an_imported_entry_is_compared_without_its_headings(memory):
    Path("MEMORY.md").write_text(
        "## Sales\n### Terms\n- Standard quotes are valid for 7 days\n", encoding="utf-8"
    )
    memory.import_file("MEMORY.md", accept=True)
    [imported] = memory.records()
    assert conflicts(memory.remember("Standard quotes are valid for 14 days")) == [imported.id]


def test_entries_under_different_headings_do_not_conflict(memory):
    for heading, port in (("Staging", 8080), ("Production", 443)):
        Path(f"{heading}.md").write_text(f"## {heading}\n- The port is {port}\n", encoding="utf-8")
    memory.import_file("Staging.md", accept=True)
    memory.import_file("Production.md")
    [card] = memory.inbox()
    assert [other.relation for other in card.changes[0].related] == ["similar"]


@pytest.mark.parametrize(
    ("old", "new", "asked"),
    [
        ("Use YAML front matter for metadata", "always use pnpm, not npm", False),
        ("Use pathlib", "Use structlog for request logging", False),
        ("We use Jenkins", "We use Buildkite", True),
    ],
)
def test_sharing_only_a_light_verb_raises_no_question_unless_both_are_bare_choices(memory, old, new, asked):
    memory.remember(old)
    assert any(each.unclear for each in memory.remember(new).related) == asked
