"""A replacement keeps what it did not change, credits nobody who did not say it, and stays in its scope."""

from pathlib import Path

import pytest
from doors import CommandLine
from support import WORTHY, command, day, relayed, texts

from memvet import Memory

RULE = "Standard quotes are valid for 14 days"


def quoting(memory, text, quote):
    Path("terms.md").write_text(f"# Terms\n{quote}\n", encoding="utf-8")
    return memory.remember(text, source="terms.md", quote=quote).record_id


def proposed(memory, text, **fields):
    return memory.agent("drafter").propose(text, source=relayed(text), **WORTHY, **fields).proposal_id


def by_the_library(memory, id, text):
    memory.remember(text, replaces=id, tags=["sales"])


def by_the_command(memory, id, text):
    assert CommandLine("atlas").remember(text, replaces=id, tag="sales")["status"] == "saved"


def by_an_agent(memory, id, text):
    memory.accept(proposed(memory, text, target=id, tags=["sales"]))


def by_hand(memory, id, text):
    (path,) = memory.home.rglob(f"*{id}.md")
    content = path.read_text(encoding="utf-8").removesuffix(f"{memory.show(id).text}\n")
    path.write_text(content.replace("kind:", "tags: [sales]\nkind:", 1) + f"{text}\n", encoding="utf-8")
    memory.sync(accept=True)


@pytest.mark.parametrize(
    ("amend", "old", "new"),
    [
        *((each, RULE, RULE) for each in (by_the_library, by_the_command, by_an_agent, by_hand)),
        *(
            (each, "Standrad quotes are vaild for 14 days", RULE)
            for each in (by_the_library, by_an_agent, by_hand)
        ),
        (by_the_library, "标准报价有校期为14天", "标准报价有效期为14天"),
    ],
)
@pytest.mark.sqlite_alone
def test_a_new_tag_or_a_mended_typo_keeps_the_evidence_and_the_start(memory, clock, amend, old, new):
    clock.advance(days=-5)
    id = quoting(memory, old, new)
    clock.advance(days=5)
    amend(memory, id, new)
    (record,) = memory.records()
    assert (record.text, record.tags, record.source) == (new, ["sales"], memory.show(id).source)
    assert [hit.id for hit in memory.recall(new, as_of=day(-3)).hits] == [record.id]
    Path("terms.md").write_text("Nothing is promised\n")
    assert memory.recall(new).hits == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (RULE, "Standard quotes are valid for 41 days"),
        ("We install with npm here", "We install with pnpm here"),
        ("The audit log is enabled", "The audit log is disabled"),
        ("Releases go out on Monday", "Releases go out on Sunday"),
        ("所有报价都是含税价", "所有报价都是免税价"),
    ],
)
def test_a_small_change_of_meaning_is_no_typo(memory, old, new):
    memory.remember(new, replaces=quoting(memory, old, old))
    assert [each.type for each in memory.records()[0].source] == ["owner"]


def test_a_record_that_moves_to_every_project_still_finds_its_file(memory):
    memory.remember(RULE, replaces=quoting(memory, RULE, RULE), scope="global")
    assert [(hit.scope, hit.source[0].type) for hit in memory.recall(RULE).hits] == [("global", "file")]


def test_a_proposal_that_gave_no_kind_takes_that_of_the_rule_it_replaces(memory):
    id = memory.remember(RULE, kind="rule").record_id
    memory.accept(proposed(memory, "Standard quotes are valid for 7 days"), replaces=id)
    assert [each.kind for each in memory.records()] == ["rule"]


@pytest.mark.parametrize("key", [None, "quote validity"])
def test_replacing_a_global_rule_from_a_project_overrides_it_there_alone(memory, home, key):
    wide, shorter = (
        memory.remember(RULE, kind="rule", scope="global", key=key).record_id,
        RULE.replace("14", "7"),
    )
    receipt = memory.accept(proposed(memory, shorter), replaces=wide)
    assert [f"memvet retire {wide}" in each.message for each in receipt.warnings] == [True]
    assert texts(memory.recall("quotes")) == [shorter] and "14 days" not in memory.context().text
    assert memory.check() == []
    with Memory(home, "borealis") as other:
        assert texts(other.recall("quotes")) == [RULE]
        other.remember(RULE.replace("14", "30"), replaces=wide)
    assert texts(memory.recall("quotes")) == [shorter]
    memory.retire(receipt.records[0])
    assert texts(memory.recall("quotes")) == [RULE.replace("14", "30")]


@pytest.mark.sqlite_alone
def test_the_terminal_offers_to_override_a_global_rule(memory):
    wide = memory.remember(RULE, scope="global").record_id
    proposed(memory, RULE.replace("14", "7"))
    assert "Override it in project:atlas" in command("review", "--project", "atlas", input="p\n").stdout
    assert memory.show(wide).status == "active"


def test_other_words_for_one_project_leave_the_global_record_standing(memory):
    wide = memory.remember(RULE, scope="global").record_id
    memory.remember(RULE.replace("14", "7"), replaces=wide, scope="project")
    assert (memory.show(wide).status, texts(memory.recall("quotes"))) == ("active", [RULE.replace("14", "7")])


@pytest.mark.sqlite_alone
def test_whoever_edits_a_tidys_row_to_say_something_else_is_its_source_and_acceptor(memory):
    Path("MEMORY.md").write_text(f"- {RULE}\n")
    Path("terms.md").write_text(
        "Status: accepted\nApproved by: Dana Wu\n\nStandard quotes are valid for 7 days.\n"
    )
    (row,) = memory.tidy("MEMORY.md", ["terms.md"]).entries
    assert (row.action, row.accepted_by) == ("replace", "Dana Wu")
    memory.accept(row.id, text="Standard quotes are valid for 90 days")
    (record,) = memory.records()
    assert (record.accepted_by, [each.type for each in record.source]) == ("ada", ["owner"])
    assert "Dana Wu" not in Path("MEMORY.md").read_text()
    (review,) = Path("memory-history").glob("*review*")
    assert "Dana Wu" not in review.read_text()


@pytest.mark.parametrize(
    ("text", "source"),
    [("Quotes are valid for 14 days", ["file"]), ("Standard quotes are valid for 21 days", ["owner"])],
)
def test_an_edited_card_keeps_its_quote_only_while_that_backs_it(memory, text, source):
    Path("terms.md").write_text("Quotes are valid for 14 days.\n")
    cited = [{"type": "file", "path": "terms.md", "quote": "Quotes are valid for 14 days"}]
    memory.accept(memory.agent("drafter").propose(RULE, source=cited, **WORTHY).proposal_id, text=text)
    assert [each.type for each in memory.records()[0].source] == source


@pytest.mark.parametrize("in_its_file", [False, True])
def test_a_fact_that_is_given_another_subject_is_another_persons(memory, in_its_file):
    memory.remember("Tom runs the warehouse", kind="person", subject="Tom")
    id = memory.remember("Tom speaks Dutch", kind="person", subject="Tom").record_id
    if in_its_file:
        (path,) = memory.home.rglob(f"*{id}.md")
        path.write_text(path.read_text().replace("Tom", "Sara"))
        memory.sync(accept=True)
    else:
        memory.remember("Sara speaks Dutch", subject="Sara", replaces=id)
    assert sorted(each.name for each in memory.people().people) == ["Sara", "Tom"]
    memory.forget(person="Sara")
    assert texts(memory.records()) == ["Tom runs the warehouse"]


@pytest.mark.parametrize(
    ("old", "new"),
    [("王总", "王董"), ("王建国在这里叫 王总", "王建国在这里叫 王董"), ("王总", "大家现在叫他王董")],
)
def test_a_replaced_alias_still_names_its_person(memory, old, new):
    memory.remember("王建国是鼎丰的老板", kind="person", subject="王建国")
    id = memory.remember("王总", kind="alias", subject="王建国").record_id
    id = memory.remember(old, replaces=id).record_id
    memory.remember(new, replaces=id)
    memory.remember("王董下周来访")
    memory.forget(person="王建国")
    assert memory.records(status="all") == []


def test_an_alias_counts_though_nothing_else_is_known_of_its_person(memory):
    memory.remember("王董", replaces=memory.remember("王总", kind="alias", subject="王建国").record_id)
    memory.remember("王董周五来访")
    memory.forget(person="王建国")
    assert memory.records(status="all") == []


def test_two_facts_of_one_person_are_no_conflict(memory):
    memory.remember("陈力群是我的师兄", kind="person", subject="陈力群")
    outcome = memory.remember("陈力群下个月要调去上海", kind="person", subject="陈力群")
    assert [each for each in outcome.related if each.relation == "conflict" or each.unclear] == []
