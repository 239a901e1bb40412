import json
from datetime import UTC, datetime

import pytest
from formats.reading import write
from formats.test_other_tools import decision, lines

from memvet import Memory, MemvetError

NOW = datetime(2026, 10, 1, 12, tzinfo=UTC)
RULES = "## Quotes\n- Standard quotes are valid for 7 days\n- Discounts need Mei's approval\n"


@pytest.fixture
def open_store(tmp_path):
    opened = []

    def open_one(name, project=None):
        opened.append(Memory(tmp_path / name, project, cwd=tmp_path, clock=lambda: NOW))
        return opened[-1]

    yield open_one
    for each in opened:
        each.close()


@pytest.fixture
def memory(open_store):
    return open_store("home")


def everything(memory):
    return [json.loads(line) for line in memory.export().text.splitlines()]


def served(memory, query, **options):
    return [hit.text for hit in memory.recall(query, **options).hits]


def with_a_past(memory):
    first = memory.remember(
        "Quotes are valid for 14 days", kind="rule", key="validity", valid_from="2026-01-01"
    )
    second = memory.remember("Quotes are valid for 7 days", replaces=first.record_id, valid_from="2026-06-01")
    memory.remember("Quotes are valid for 14 days", replaces=second.record_id, valid_from="2026-09-01")
    memory.retire(memory.remember("Moving the wiki", kind="ongoing").record_id, reason="done")
    memory.revoke(memory.remember("The office is in Paris").record_id)
    memory.remember("I pay $15 | `a`\n# b\n<!-- c -->", kind="preference", tags=["two words"], body="More.")
    memory.remember("Summer hours apply", valid_from="2026-06-01", valid_until="2026-08-31")
    memory.remember("Winter hours apply", valid_from="2026-12-01")
    memory.remember("Rent is due on the third", kind="topic", subject="Rent", valid_until="2027-01-31")


def test_an_import_is_one_card_and_nothing_is_served_until_it_is_accepted(memory, tmp_path):
    write(tmp_path, {"MEMORY.md": RULES})
    imported = memory.import_file("MEMORY.md")
    assert [len(card.changes) for card in memory.inbox()] == [2]
    assert served(memory, "quotes valid") == []
    memory.accept(imported.proposal_id)
    assert (tmp_path / "MEMORY.md").read_text() == RULES
    (tmp_path / "MEMORY.md").unlink()
    hit = memory.recall("how long are quotes valid?").hits[0]
    assert (hit.text, hit.source[0].line) == ("Quotes: Standard quotes are valid for 7 days", 2)


def test_a_dry_run_saves_nothing(memory, tmp_path):
    write(tmp_path, {"MEMORY.md": RULES})
    assert len(memory.import_file("MEMORY.md", dry_run=True, accept=True).entries) == 2
    assert (memory.inbox(), everything(memory)) == ([], [])


@pytest.mark.parametrize("accept", [False, True])
def test_importing_again_adds_nothing(memory, tmp_path, accept):
    write(tmp_path, {"MEMORY.md": RULES + "- discounts need  Mei's approval\n"})
    assert [each.line for each in memory.import_file("MEMORY.md", accept=accept).skipped] == [4]
    again = memory.import_file("MEMORY.md", accept=accept)
    assert (again.entries, again.proposal_id, [each.line for each in again.skipped]) == ([], None, [2, 3, 4])


def test_importing_again_does_not_bring_back_what_was_retired(memory, tmp_path):
    write(tmp_path, {"MEMORY.md": RULES})
    memory.retire(memory.import_file("MEMORY.md", accept=True).entries[0].record_id)
    assert memory.import_file("MEMORY.md", accept=True).entries == []


def test_accepting_on_a_second_run_clears_the_first_runs_card(memory, tmp_path):
    write(tmp_path, {"MEMORY.md": RULES})
    memory.import_file("MEMORY.md")
    assert len(memory.import_file("MEMORY.md", accept=True).receipt.records) == 2
    assert memory.inbox() == []


def test_one_undo_takes_an_import_back_and_it_can_be_imported_again_with_its_links(
    memory, open_store, tmp_path
):
    with_a_past(other := open_store("other"))
    other.export("all.jsonl")
    memory.undo(memory.import_file("all.jsonl", accept=True).receipt.id)
    assert served(memory, "quotes valid") == []
    memory.import_file("all.jsonl", accept=True)
    assert len(memory.show(memory.recall("quotes valid").hits[0].id).history) == len(
        other.show(other.recall("quotes valid").hits[0].id).history
    )
    assert memory.import_file("all.jsonl", accept=True).entries == []


def test_an_entry_with_a_secret_is_named_and_reaches_no_file(memory, tmp_path):
    key = "ghp_" + "a1B2c3D4e5" * 3 + "f6G7h8"
    write(
        tmp_path, {"MEMORY.md": f"- Deploy on Tuesdays\n- CI\n  - the token is {key}\n- {'x ' * 990}{key}\n"}
    )
    imported = memory.import_file("MEMORY.md", accept=True)
    assert [(each.line, "secret" in each.reason) for each in imported.skipped] == [(2, True), (4, True)]
    assert key not in repr(imported)
    assert not any(key.encode() in each.read_bytes() for each in memory.home.rglob("*") if each.is_file())


def test_an_entry_that_contradicts_a_record_shows_it(memory, tmp_path):
    memory.remember("Standard quotes are valid for 14 days")
    write(tmp_path, {"MEMORY.md": "- Standard quotes are valid for 7 days\n"})
    assert [each.relation for each in memory.import_file("MEMORY.md").entries[0].related] == ["conflict"]


def test_a_json_line_keeps_its_source_but_cannot_claim_that_it_was_checked(memory, tmp_path):
    source = [{"type": "message", "quote": "I go running every Tuesday", "verified": True}]
    write(tmp_path, {"in.jsonl": lines({"text": "Mei runs on Tuesdays", "source": source})})
    (evidence,) = memory.import_file("in.jsonl", accept=True).entries[0].source
    assert (evidence.quote, evidence.verified) == ("I go running every Tuesday", False)


def test_a_later_decision_replaces_the_one_imported_before(memory, tmp_path):
    write(tmp_path, {"adr/0001-a.md": decision("Accepted")})
    memory.import_file("adr", accept=True)
    later = decision("Accepted", "Use SQLite.", "2026-06-01")
    write(tmp_path, {"adr/0001-a.md": decision("Superseded by ADR-0002"), "adr/0002-b.md": later})
    memory.accept(memory.import_file("adr").proposal_id)
    assert served(memory, "database") == ["Database: Use SQLite."]
    assert served(memory, "database", as_of="2026-03-01") == ["Database: Use Postgres."]


@pytest.mark.parametrize("by_card", [False, True])
def test_json_lines_carry_a_whole_store_with_its_history(memory, open_store, by_card):
    with_a_past(memory)
    open_store("home", "atlas").remember("Atlas ships on Fridays")
    memory.remember("Taken back")
    memory.undo()
    memory.export("all.jsonl")
    copy = open_store("copy")
    imported = copy.import_file("all.jsonl", accept=not by_card)
    if by_card:
        copy.accept(imported.proposal_id)
    assert (imported.skipped, everything(copy)) == ([], everything(memory))
    assert served(copy, "quotes valid", as_of="2026-07-01") == ["Quotes are valid for 7 days"]
    assert copy.import_file("all.jsonl").entries == []


@pytest.mark.parametrize("path", ["memory", "memory/MEMORY.md"])
def test_another_homes_folder_can_be_imported(memory, open_store, path):
    with_a_past(memory)
    memory.remember("The budget is fixed", kind="topic", subject="Budget")
    copy = open_store("copy")
    copy.import_file(memory.home / path, accept=True)
    assert {each["id"]: each for each in everything(copy)} == {
        each["id"]: each for each in everything(memory)
    }


def test_naming_a_project_exports_it_alone(memory, open_store):
    memory.remember("I like tea", kind="preference")
    (atlas := open_store("home", "atlas")).remember("Atlas ships on Fridays")
    assert [each["text"] for each in everything(atlas)] == ["Atlas ships on Fridays"]


@pytest.mark.parametrize("format", ["markdown", "topmind"])
def test_a_markdown_export_comes_back_with_its_history_as_history(memory, open_store, format):
    with_a_past(memory)
    exported = memory.export("out", format=format)
    assert (exported.count, exported.left_out) == (7, 2)
    copy = open_store("copy")
    assert len(copy.import_file("out", accept=True).entries) == 7

    def holding(store):
        fields = ("text", "body", "kind", "scope", "subject", "tags", "valid_until")
        return {each.text: [getattr(each, name) for name in fields] for each in store.records()}

    assert holding(copy) == {text: each for text, each in holding(memory).items() if "Winter" not in text}
    assert served(copy, "quotes valid", as_of="2026-07-01") == ["Quotes are valid for 7 days"]


def test_promptx_lines_hold_only_what_holds(memory):
    old = memory.remember("周报周四交", valid_from="2026-09-01")
    fields = {"tags": ["流程"], "score": 9, "valid_from": "2026-09-20", "valid_until": "2026-10-20"}
    memory.remember("周报周五交", replaces=old.record_id, **fields)
    assert memory.export(format="promptx").text.split("\n")[2:] == [
        "- 周报周五交 #流程 #评分:9 #有效期:短期 #时间:2026-09-20 00:00",
        "",
    ]


def test_an_export_overwrites_nothing(memory, tmp_path):
    write(tmp_path, {"MEMORY.md": RULES})
    with pytest.raises(MemvetError) as refusal:
        memory.export("MEMORY.md", format="markdown")
    assert (refusal.value.code, (tmp_path / "MEMORY.md").read_text()) == ("already_exists", RULES)


def test_a_conflict_is_found_at_the_end_of_a_long_import(memory, tmp_path):
    old = memory.remember("Standard quotes are valid for 14 days")
    notes = [f"- Parcel {number} went to shelf {number * 7}" for number in range(600)]
    write(tmp_path, {"notes.md": "\n".join((*notes, "- Standard quotes are valid for 7 days"))})
    last = memory.import_file("notes.md", dry_run=True).entries[-1]
    assert [other.id for other in last.conflicts] == [old.record_id]


def test_an_entry_whose_key_is_taken_is_skipped_and_the_rest_keep_their_order(memory, tmp_path):
    given = [{"text": "One"}, {"text": "Two", "key": "k"}, {"text": "Three", "key": "k"}, {"text": "Four"}]
    write(tmp_path, {"in.jsonl": lines(*given)})
    assert [each.line for each in memory.import_file("in.jsonl", accept=True).skipped] == [3]
    assert [each["text"] for each in everything(memory)] == ["One", "Two", "Four"]


def test_a_replacement_that_was_cancelled_elsewhere_ends_nothing_here(memory, open_store):
    copy, old = open_store("copy"), memory.remember("Quotes are valid for 14 days")
    copy.import_file(memory.export("before.jsonl").files[0], accept=True)
    new = memory.remember("Quotes are valid for 7 days", replaces=old.record_id, valid_from="2026-11-01")
    memory.retire(new.record_id)
    copy.import_file(memory.export("after.jsonl").files[0], accept=True)
    assert served(copy, "quotes", as_of="2026-12-01") == ["Quotes are valid for 14 days"]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("draft→review→done", "utf-8"), ("€20", "utf-8"), ("ÀÉÎÕÜ", "utf-8"), ("报价七天", "gbk")],
)
def test_a_short_json_file_is_not_taken_for_another_encoding(memory, tmp_path, text, encoding):
    (tmp_path / "one.jsonl").write_text(f'{{"text": "{text}"}}', encoding=encoding)
    assert [entry.text for entry in memory.import_file(tmp_path / "one.jsonl").entries] == [text]
