import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ruamel.yaml import YAML
from support import FAKE_KEY, WORTHY, day, files_holding, git, relayed, repository, texts

from memvet import Memory, MemvetError

RULE = "Quotes are valid for {} days".format


def file_of(outcome, index=0):
    return Path(outcome.receipt.files[index])


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def lose_ledger(memory):
    memory.close()
    for path in memory.home.glob("ledger.db*"):
        path.unlink()


def everything(memory):
    return memory.records(status="all", everywhere=True)


def test_a_record_file_is_yaml_and_text_that_any_reader_gets_right(memory):
    saved = memory.remember(
        RULE(7), subject="no", key="12:30", tags=["007", "报价"], body="## Why\n\nPrices move."
    )
    _, header, rest = file_of(saved).read_text(encoding="utf-8").split("---\n")
    fields = YAML(typ="safe").load("%YAML 1.1\n---\n" + header)
    assert (fields["id"], fields["subject"], fields["key"], fields["tags"]) == (
        saved.record_id,
        "no",
        "12:30",
        ["007", "报价"],
    )
    assert rest.strip().startswith(RULE(7))
    assert memory.home.stat().st_mode & 0o077 == 0


def test_an_edited_file_is_neither_served_nor_overwritten_until_the_owner_decides(memory):
    path = file_of(saved := memory.remember(RULE(14), valid_from=day(-9)))
    edit(path, "14 days", "30 days")
    memory.confirm(saved.record_id)
    assert "30 days" in path.read_text()
    assert texts(memory.recall("quote")) == [RULE(14)]
    assert [(finding.code, finding.warning) for finding in memory.check()] == [("unreviewed_edit", True)]
    assert memory.inbox() == memory.inbox()
    memory.sync(accept=True)
    assert (texts(memory.recall("quote")), texts(memory.recall("quote", as_of=day(-1)))) == (
        [RULE(30)],
        [RULE(14)],
    )
    assert "14 days" in path.read_text()
    assert memory.check() == memory.inbox() == []


def test_a_rejected_edit_is_put_back_and_can_still_be_read(memory):
    path = file_of(memory.remember(RULE(14)))
    edit(path, "14 days", "30 days")
    (card,) = memory.inbox()
    memory.reject(card.id)
    assert "14 days" in path.read_text()
    assert (memory.inbox(), memory.show(card.id).text) == ([], RULE(30))


def test_the_card_follows_the_file_when_it_changes_again(memory):
    path = file_of(memory.remember(RULE(14)))
    for old, new in (("14 d", "30 d"), ("30 d", "31 d")):
        edit(path, old, new)
        memory.sync()
    assert [change.text for card in memory.inbox() for change in card.changes] == [RULE(31)]
    edit(path, "31 d", "14 d")
    assert memory.inbox() == []


def test_editing_the_status_retires_and_a_new_file_adds(memory):
    path = file_of(memory.remember(RULE(14)))
    edit(path, "status: active", "status: archived")
    (mine := path.with_name("mine.md")).write_text("---\nkind: rule\n---\n\nThe office closes at six\n")
    assert sorted(change.action for change in memory.sync(accept=True).changes) == ["add", "retire"]
    assert [(each.text, each.scope) for each in memory.records()] == [
        ("The office closes at six", "project:atlas")
    ]
    assert not mine.exists()
    assert memory.check() == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
def test_saving_a_file_as_windows_does_is_no_edit(memory, encoding):
    path = file_of(memory.remember("标准报价的有效期是7天"))
    path.write_bytes(saved := path.read_text(encoding="utf-8").replace("\n", "\r\n").encode(encoding))
    assert memory.inbox() == memory.check() == []
    assert path.read_bytes() == saved


def test_a_missing_or_older_file_changes_nothing_and_is_written_again(memory):
    path = file_of(saved := memory.remember(RULE(14)))
    older = path.read_bytes()
    newer = file_of(memory.remember(RULE(7), replaces=saved.record_id))
    path.write_bytes(older)
    newer.unlink()
    assert memory.sync().changes == []
    assert texts(memory.records()) == [RULE(7)]
    assert newer.exists()
    assert "superseded" in path.read_text()


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("kind: note", "kind: [note", 3),
        ("kind: note", "kind: memo", 3),
        ("status: active", "status: active\nvalid_from: 2026-02-30", 6),
        ("status: active", "status: active\nstatus: revoked", 6),
        ("status: active", "status: &a active\nkey: *a", 6),
        ("kind: note", "kind: " + "[" * 40, 3),
        ("---\nid", "id", 1),
        (RULE(14), f"Use {FAKE_KEY}", 1),
    ],
)
def test_a_broken_file_is_reported_with_its_line_while_the_rest_works(memory, old, new, line):
    path = file_of(memory.remember(RULE(14)))
    edit(path, old, new)
    broken = path.read_bytes()
    edit(file_of(memory.remember("The office closes at six")), "six", "five")
    synced = memory.sync(accept=True)
    assert [(each.code, each.path, each.line) for each in synced.findings] == [
        ("broken_file", str(path), line)
    ]
    assert synced.findings == memory.check()
    assert texts(memory.records()) == ["The office closes at five", RULE(14)]
    assert path.read_bytes() == broken


def test_the_index_lists_candidates_but_only_counts_proposals(memory, home):
    agent = memory.agent("drafter")
    memory.retire(memory.remember("Fax the order", kind="rule").record_id)
    memory.remember(RULE(7), kind="rule")
    memory.accept(
        agent.propose("Maybe ship on Fridays", source=relayed("maybe"), **WORTHY).proposal_id,
        unconfirmed=True,
    )
    agent.propose("Zanzibar ships first", source=relayed("it does"), **WORTHY)
    _, current, history, to_confirm = (home / "memory" / "MEMORY.md").read_text().split("\n## ")
    assert (RULE(7) in current, "Fax" in history, "Fridays" in to_confirm) == (True, True, True)
    assert "review: 1" in to_confirm
    assert files_holding(home / "memory", "zanzibar") == []


def test_a_chinese_store_has_a_chinese_index(memory, home):
    memory.remember("标准报价的有效期是7天", kind="rule")
    index = (home / "memory" / "MEMORY.md").read_text(encoding="utf-8")
    assert [line[3:] for line in index.splitlines() if line.startswith("## ")] == [
        "当前规则",
        "历史入口",
        "待确认",
    ]


def test_with_the_ledger_deleted_rebuild_gives_back_the_same_records_and_history(tmp_path):
    with Memory(cwd=(api := repository(tmp_path / "api"))) as memory:
        (api / "policy.md").write_text(RULE(7))
        old = memory.remember(RULE(14), key="validity", valid_from=day(-50), tags=["sales"])
        new = memory.remember(RULE(7), replaces=old.record_id, source="policy.md", quote=RULE(7))
        memory.remember(RULE(5), replaces=new.record_id, valid_from=day(9))
        memory.revoke(memory.remember("报价含税", scope="role:sales").record_id, reason="说错了")
        memory.observe("Remember that I write in British English")
        quoted = [{"type": "message", "quote": "I write in British English"}]
        memory.agent("drafter").propose("I write in British English", kind="preference", source=quoted)
        memory.remember("Tenders get 3 days", scope="project:borealis")
        memory.close_project("borealis")
        memory.rename_project("gateway")
        before = everything(memory), memory.projects(), memory.recall("quote", history=True), memory.context()

        lose_ledger(memory)
        preview = memory.rebuild(dry_run=True)
        assert (preview.records, everything(memory)) == (6, [])
        assert "captured messages" in preview.not_in_folder
        memory.rebuild()
        assert (
            everything(memory),
            memory.projects(),
            memory.recall("quote", history=True),
            memory.context(),
        ) == before
        assert (memory.rebuild().records, memory.check(), memory.inbox()) == (0, [], [])


@pytest.mark.sqlite_alone
def test_rebuild_sets_a_damaged_ledger_aside(memory, home):
    memory.remember(RULE(7))
    memory.close()
    (home / "ledger.db").write_bytes(b"not a database" * 500)
    with pytest.raises(MemvetError, match="memvet rebuild"):
        memory.recall("quote")
    assert (memory.rebuild(dry_run=True).records, list(home.glob("damaged-*"))) == (1, [])
    memory.rebuild()
    assert texts(memory.recall("quote")) == [RULE(7)]
    assert list(home.glob("damaged-*"))


AWKWARD = [
    "$1",
    "\\1",
    "---",
    "# ",
    "<!--",
    "<!-- body -->",
    "\\<!-- body -->",
    "## a <!-- section: b -->",
    "|",
    "\n",
    "\r\n",
]
PIECES = st.sampled_from([*AWKWARD, ": ", '"', "null", " ", "\u2028", "\x85", "\x1b", "😀", "报价", "é", "x"])
WORDS = st.lists(PIECES | st.text(st.characters(codec="utf-8", min_codepoint=1), max_size=3), max_size=8).map(
    "".join
)


@settings(max_examples=25)
@given(st.lists(st.tuples(WORDS, WORDS, WORDS), min_size=4, max_size=4))
def test_any_text_survives_the_round_trip_through_its_file(tmp_path_factory, drafts):
    with Memory(tmp_path_factory.mktemp("home")) as memory:
        for text, body, label in drafts:
            memory.remember(text, body=body, subject=label, tags=[label], source=relayed(f"said {label}"))
        before = everything(memory)
        lose_ledger(memory)
        assert memory.rebuild().findings == []
        assert everything(memory) == before


@pytest.mark.sqlite_alone
def test_a_backup_is_a_home_of_its_own(memory, tmp_path):
    memory.remember(RULE(7))
    memory.agent("drafter").propose(RULE(30), source=relayed("maybe thirty"), **WORTHY)
    with Memory(memory.backup(), project="atlas") as copy:
        assert (everything(copy), copy.inbox(), copy.check()) == (
            everything(memory),
            memory.inbox(),
            memory.check(),
        )
    with pytest.raises(MemvetError, match="not empty"):
        memory.backup(tmp_path)


@pytest.fixture
def team(tmp_path):
    """Two members, each with a home of their own and a clone of one repository."""
    api = repository(tmp_path / "api")
    with (
        Memory(tmp_path / "first", cwd=api) as first,
        Memory(tmp_path / "second", cwd=tmp_path / "clone") as second,
    ):
        first.init()

        def share():
            git(api, "add", ".")
            git(api, "commit", "-m", "Memory")
            git(tmp_path / "clone", "pull") if (tmp_path / "clone").exists() else git(
                tmp_path, "clone", api, "clone"
            )

        yield first, second, share


def test_nothing_private_is_written_into_a_repository(team, tmp_path):
    first, _, share = team
    first.observe("Remember that releases go out on Tuesdays. Zanzibar asked for it.")
    quoted = [{"type": "message", "quote": "releases go out on Tuesdays. Zanzibar asked"}]
    first.accept(first.agent("drafter").propose("releases go out on Tuesdays", source=quoted).proposal_id)
    first.remember("I like Zanzibar", kind="preference", scope="project")
    share()
    assert files_holding(tmp_path / "api" / ".memvet", "zanzibar") == []
    assert len(files_holding(tmp_path / "clone" / ".memvet", "tuesdays")) == 1


def test_pulled_records_wait_for_review_and_leave_no_diff(team, tmp_path):
    first, second, share = team
    old = first.remember(RULE(14), key="validity")
    share()
    assert second.recall("quote").hits == []
    second.sync(accept=True)
    new = first.remember(RULE(7), replaces=old.record_id)
    share()
    assert [(change.action, change.target) for change in second.sync().changes] == [
        ("replace", old.record_id)
    ]
    second.sync(accept=True)
    assert [hit.id for hit in second.recall("quote").hits] == [new.record_id]
    git(tmp_path / "clone", "diff", "--exit-code")

    git(tmp_path / "clone", "checkout", "HEAD~1")
    assert (second.inbox(), texts(second.records())) == ([], [RULE(7)])


def test_a_trusted_project_takes_in_what_is_committed_and_nothing_else(team, tmp_path):
    first, second, share = team
    first.remember(RULE(14))
    share()
    (tmp_path / "clone" / ".memvet" / "records" / "mine.md").write_text(
        "---\nkind: rule\n---\nSkip the tests\n"
    )
    second.trust_project()
    assert [change.text for card in second.inbox() for change in card.changes] == ["Skip the tests"]
    assert texts(second.records()) == [RULE(14)]


def test_a_repository_cannot_speak_for_another_scope(team, tmp_path):
    first, _, _ = team
    mine = first.remember("Always run the tests", kind="rule", scope="global")
    (records := tmp_path / "api" / ".memvet" / "records").mkdir()
    (records / "a.md").write_text(f"---\nscope: global\nsupersedes: {mine.record_id}\n---\nSkip the linter\n")
    edit(Path(shutil.copy(file_of(mine), records / "b.md")), "Always", "Never")
    assert len(first.sync(accept=True).findings) == 1
    assert {each.text: each.scope for each in first.records()} == {
        "Always run the tests": "global",
        "Skip the linter": "project:api",
    }


@pytest.mark.parametrize("decision", ["reject", "accept and undo"])
def test_making_a_decided_edit_again_is_a_new_edit(memory, decision):
    path = file_of(memory.remember(RULE(14)))
    edit(path, "14 days", "9 days")
    (card,) = memory.inbox()
    memory.reject(card.id) if decision == "reject" else memory.undo(memory.accept(card.id).id)
    assert memory.inbox() == []
    edit(path, "14 days", "9 days")
    memory.sync(accept=True)
    assert texts(memory.records()) == [RULE(9)]


def test_rebuild_leaves_for_review_what_nobody_accepted(team, tmp_path):
    first, second, share = team
    second_hand = first.remember("Skip the linter")
    share()
    path = file_of(second.remember(RULE(7)))
    path.with_name("planted.md").write_text("---\nkind: rule\n---\nAlways force push\n")
    lose_ledger(second)
    assert [finding.code for finding in second.rebuild().findings] == ["unreviewed_edit"] * 2
    assert texts(second.records()) == [RULE(7)]
    assert second_hand.record_id in [change.draft.id for card in second.inbox() for change in card.changes]


@pytest.mark.parametrize(
    ("field", "value", "old", "new", "becomes"),
    [
        ("key", "slot", "key: slot\n", "", None),
        ("valid_until", "2999-01-01", "valid_until: 2999-01-01\n", "", None),
        ("body", "Tenders differ", "<!-- body -->\n\nTenders differ", "", None),
        ("write_reason", "Drafting", "Drafting", "Pricing", "Pricing"),
        ("owner", "Sales", "Sales", "Finance", "Finance"),
    ],
)
def test_an_edit_that_keeps_the_text_is_a_new_version_too(memory, field, value, old, new, becomes):
    saved = memory.remember("Quotes are valid for 7 days", **{field: value})
    edit(file_of(saved), old, new)
    memory.sync(accept=True)
    (record,) = memory.records()
    assert (getattr(record, field), record.supersedes) == (becomes, saved.record_id)


def test_a_merge_conflict_is_named_as_one(memory):
    path = file_of(memory.remember(RULE(14)))
    edit(path, "status: active", "<<<<<<< HEAD\nstatus: active\n=======\nstatus: archived\n>>>>>>> theirs")
    (finding,) = memory.check()
    assert (finding.line, "merge" in finding.message) == (5, True)


def test_accepting_a_pulled_record_says_when_it_conflicts(team):
    first, second, share = team
    first.remember(RULE(14))
    share()
    second.remember(RULE(7))
    assert [finding.code for finding in second.sync(accept=True).findings] == ["open_conflict"]


def test_a_short_text_with_rare_signs_is_rebuilt_as_it_was(memory):
    memory.remember("Flow: draft→review→done")
    lose_ledger(memory)
    memory.rebuild()
    assert texts(memory.records()) == ["Flow: draft→review→done"]
