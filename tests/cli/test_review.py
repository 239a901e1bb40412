import json
import os
import select
import signal
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from rich.cells import cell_len
from support import FAKE_KEY, MEMVET, texts

OLD, NEW = "Standard quotes are valid for 14 days", "Standard quotes are valid for 7 days"
POST, MONDAYS, TABS = "Invoices go out by post", "Builds run on Mondays", "Makefiles are indented with tabs"


def columns(out):
    """The text of each column of the first card, with its lines joined."""
    rows = [line.strip("│").split("│") for line in out.partition("╰")[0].splitlines() if line.startswith("│")]
    return [" ".join(" ".join(column).split()) for column in zip(*rows, strict=True)]


def import_lines(memory, *lines):
    Path("notes.jsonl").write_text("\n".join(json.dumps({"text": line}) for line in lines))
    memory.import_file("notes.jsonl")


def test_claim_quote_and_target_stand_side_by_side(run, memory, suggest):
    old = memory.remember(OLD, tags=["sales"]).record_id
    Path("policy.md").write_text("Quotes are not valid after 10 days")
    source = [{"type": "file", "path": "policy.md", "quote": "Quotes are not valid after 10 days"}]
    suggest(NEW, action="replace", target=old, source=source, tags=["legal"])
    out = run("review").out
    claim, quote, target = columns(out)
    assert NEW in claim and OLD in target and old in target
    assert "not valid after 10 days ✓ verified policy.md:1" in quote
    assert "Only in the claim: 7 days (number)" in out
    assert "Only in the quote: 10 days (number), not (negation)" in out
    assert "legal  (was: sales)" in out


def test_unverified_evidence_and_flags_are_shown(run, suggest):
    suggest("Send invoices to mei.lin@example.com")
    out = run("review").out
    assert "? unverified" in out and "Flagged: personal identifier" in out


@pytest.mark.parametrize("locale", ["C", "zh_CN"])
def test_a_card_fits_80_columns_and_loses_no_text(run, memory, suggest, monkeypatch, locale):
    monkeypatch.setenv("LANG", locale)
    text = "标准报价的有效期为 7 天，" + "大客户另行约定；" * 12 + "见 https://example.com/" + "terms/" * 12
    suggest(text, action="replace", target=memory.remember("标准报价的有效期为 14 天").record_id)
    out = run("review").out
    assert max(map(cell_len, out.splitlines())) <= 80
    assert text.replace(" ", "") in columns(out)[0].replace(" ", "")


def test_a_narrow_terminal_stacks_the_columns_and_keeps_ids_whole(run, memory, suggest, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    old = memory.remember(OLD).record_id
    suggest(NEW, action="replace", target=old)
    out = run("review").out
    assert f"│ {old} " in out and max(cell_len(line) for line in out.splitlines() if "│" in line) <= 40


def test_what_a_command_printed_is_not_compared_with_the_claim(run, suggest):
    suggest("Migrate before seeding", source=[{"type": "command", "command": "make", "quote": "42 passed"}])
    out = run("review").out
    assert "42 passed" in out and "Only in the quote" not in out


def test_a_third_partys_words_are_shown_as_theirs(run, suggest):
    suggest(
        POST, source=[{"type": "relayed", "quote": POST, "basis": "quoted_third_party", "speaker": "Omar"}]
    )
    quote = columns(run("review").out)[1]
    assert "Omar" in quote and "third party" in quote


def test_each_key_decides_one_card(run, memory, suggest):
    cards = [suggest(text) for text in (POST, MONDAYS, TABS, NEW, "Logs are kept in Oslo")]
    ran = run("review", input="a\ne\nBuilds run on Tuesdays\ncr one customer only\nn\n")
    assert [memory.show(card).status for card in cards] == [
        "active",
        "active",
        "candidate",
        "rejected",
        "pending",
    ]
    assert texts(memory.records()) == ["Builds run on Tuesdays", POST]
    assert memory.show(cards[3]).reason == "one customer only"
    assert "Accepted 2 · Left unconfirmed 1 · Rejected 1 · 1 card left." in ran.out


@pytest.mark.parametrize("keys", ["", "qa", "auq", "aauuq"])
def test_quitting_or_undoing_leaves_every_card_waiting(run, memory, suggest, keys):
    suggest(POST), suggest(MONDAYS)
    assert run("review", input=keys).status == 0
    assert (memory.records(), len(memory.inbox())) == ([], 2)


def test_undo_asks_the_same_card_again(run, memory, suggest):
    first = suggest(POST)
    suggest(MONDAYS)
    run("review", input="aur\n\na")
    assert (memory.show(first).status, texts(memory.records())) == ("rejected", [MONDAYS])


@pytest.mark.parametrize(("keys", "served"), [("p", [NEW]), ("b", [NEW, OLD]), ("r\n\n", [OLD])])
def test_a_conflict_is_replaced_kept_or_rejected(run, memory, suggest, keys, served):
    memory.remember(OLD)
    suggest(NEW)
    rival = columns(run("review", input=keys).out)[2]
    assert f"Conflicts with {OLD}" in rival and "project:atlas source: owner accepted: ada" in rival
    assert (texts(memory.records()), memory.inbox()) == (served, [])


def test_a_conflict_with_the_card_just_accepted_is_noticed(run, memory, suggest):
    suggest(OLD), suggest(NEW)
    run("review", input="ap")
    assert texts(memory.records()) == [NEW]


def test_an_edit_that_conflicts_is_settled_before_it_is_saved(run, memory, suggest):
    memory.remember(OLD)
    suggest(POST)
    run("review", input=f"e {NEW}\np")
    assert texts(memory.records()) == [NEW]


@pytest.mark.parametrize("keys", ["xa", f"e The key is {FAKE_KEY}\na"], ids=["unknown key", "refused edit"])
def test_piped_keys_stop_at_a_fault_so_that_none_lands_on_the_wrong_card(run, memory, suggest, keys):
    suggest(POST), suggest(MONDAYS)
    assert run("review", input=keys).status == 1
    assert memory.records() == []


@pytest.mark.parametrize(
    ("keys", "served"),
    [
        ("a", {POST, MONDAYS, TABS}),
        ("r\n\n", set()),
        ("oar\n\na", {POST, TABS}),
        ("or\n\nwa", {MONDAYS, TABS}),
    ],
)
def test_an_import_is_decided_whole_or_row_by_row(run, memory, keys, served):
    import_lines(memory, POST, MONDAYS, TABS)
    run("review", input=keys)
    assert (set(texts(memory.records())), memory.inbox()) == (served, [])


def test_accepting_a_whole_card_still_asks_about_its_conflicts(run, memory):
    memory.remember(OLD)
    import_lines(memory, POST, NEW, MONDAYS)
    run("review", input="ap")
    assert set(texts(memory.records())) == {POST, NEW, MONDAYS}


def test_a_change_whose_target_is_gone_says_why_and_cannot_be_accepted(run, memory, suggest):
    old = memory.remember(OLD).record_id
    suggest(NEW, action="replace", target=old)
    memory.retire(old)
    out = run("review").out
    assert memory.inbox()[0].changes[0].blocked in out and "[a]" not in out


def test_stale_records_are_listed_at_the_end(run, data, memory):
    Path("policy.md").write_text(OLD)
    id = memory.remember(OLD, source="policy.md", quote=OLD).record_id
    Path("policy.md").write_text(NEW)
    assert f"{id}  {OLD}" in run("review").out.partition("Withheld")[2]
    assert [record["id"] for record in data("review")["stale"]] == [id]


def test_review_with_json_decides_nothing(data, memory, suggest):
    card = suggest(POST)
    assert [each["id"] for each in data("review", input="a")["proposals"]] == [card]
    assert memory.records() == []


class Terminal:
    def __init__(self, screen, process):
        self.screen, self.process, self.seen = screen, process, ""

    def type_after(self, words, keys):
        """A key counts only once the program reads single keys."""
        import termios

        start = len(self.seen)
        while words not in self.seen[start:] or termios.tcgetattr(self.screen)[3] & termios.ICANON:
            assert self.process.poll() is None, self.seen
            if select.select([self.screen], [], [], 0.02)[0]:
                self.seen += os.read(self.screen, 65536).decode(errors="replace")
        os.write(self.screen, keys.encode())


@contextmanager
def terminal_review():
    screen, its = pytest.importorskip("pty").openpty()
    env = os.environ | {"TERM": "xterm", "NO_COLOR": ""}
    with subprocess.Popen([*MEMVET, "review"], stdin=its, stdout=its, stderr=its, env=env) as process:
        try:
            yield Terminal(screen, process)
        finally:
            process.send_signal(signal.SIGKILL)
            os.close(its)
            os.close(screen)


def test_at_a_terminal_keys_need_no_enter_and_an_edit_starts_from_the_claim(memory, suggest):
    suggest(NEW, quote=OLD), suggest(POST), suggest(MONDAYS)
    with terminal_review() as terminal:
        terminal.type_after("Quit", "a")
        terminal.type_after("Quit", "e")
        terminal.type_after("Text: ", " only\r")
        terminal.type_after("Quit", "\x03")
        assert terminal.process.wait(30) == 130
    assert "\x1b[1;30;43m14" in terminal.seen
    assert texts(memory.records()) == [f"{POST} only", NEW]


def test_a_person_is_decided_item_by_item_in_plain_words(run, memory):
    said = ["Mei Lin leads the billing team", "Mei Lin works from Oslo"]
    memory.observe(". ".join(said))
    items = [{"type": "fact", "text": text, "source": [{"type": "message", "quote": text}]} for text in said]
    assert (
        memory.agent("drafter").propose_person("Mei Lin", continuity="identity", items=items).status
        == "pending"
    )
    assert "About Mei Lin" in run("inbox").out
    out = run("review", input="ar\n\n").out
    assert f"You said: “{said[0]}”" in out and "Accept all" not in out
    assert texts(memory.records(kind="person")) == said[:1]


def suggest_lesson(suggest):
    sections = {
        "trace": "The release build failed twice with a stale cache",
        "hypothesis": "The cache key leaves out the lock file",
        "change": "Add the lock file to the cache key",
        "check": "Change the lock file and build again",
        "result": "passed: the cache was rebuilt",
    }
    header = {"subject": "build cache", "owner": "ada", "read_trigger": ["When a build uses old packages"]}
    header |= {"validity": ["Until the build tool changes"], "revision_or_revocation": ["Check it again"]}
    return suggest(
        "The cache key must cover the lock file", kind="lesson_candidate", sections=sections, **header
    )


def test_a_lesson_shows_its_checklist_and_is_served_on_its_four_points(run, memory, suggest):
    card = suggest_lesson(suggest)
    out = run("review", input="v").out
    assert "! None of its evidence could be checked" in out and "✓ No conflict was found" in out
    assert "There is a way to roll it back" in out and "leaves out the lock file" in out
    assert memory.show(card).status == "active"


def test_confirm_asks_a_lessons_four_points(run, memory, suggest):
    [id] = memory.accept(suggest_lesson(suggest)).records
    assert "Someone answers for it" in run("confirm", id, input="n\n").out
    assert memory.show(id).status == "candidate"
    run("confirm", id, input="y\n")
    assert memory.show(id).status == "active"


def test_a_tidy_row_shows_its_reason_and_can_be_vouched_for(run, memory):
    Path("MEMORY.md").write_text(f"- {POST}\n- {MONDAYS}\n")
    Path("handbook.md").write_text("The kitchen is cleaned every evening.\n")
    memory.tidy("MEMORY.md", ["handbook.md"])
    out = run("review", input="ova").out
    assert "Claim (confirm)" in out and "read from MEMORY.md:1" in columns(out)[1] and "verified" not in out
    assert (texts(memory.records()), texts(memory.records(status="candidate"))) == ([POST], [MONDAYS])


def test_an_outside_edit_is_not_shown_as_verified(run, memory, home):
    memory.remember(OLD)
    [path] = (each for each in home.glob("memory/projects/atlas/*.md") if each.name != "MEMORY.md")
    path.write_text(path.read_text().replace(OLD, NEW))
    claim, quote, target = columns(run("review").out)
    assert NEW in claim and OLD in target
    assert "? edited outside memvet" in quote and "✓" not in quote


def test_the_quote_that_ends_an_entry_is_not_said_to_differ_from_it(run, memory):
    Path("MEMORY.md").write_text("- Project Kestrel: keep every report under 4 pages.\n")
    Path("kestrel.md").write_text("# Project Kestrel\n\nProject Kestrel closed on 2020-02-20.\n")
    memory.tidy("MEMORY.md", ["kestrel.md"])
    out = run("review").out
    assert "Claim (history)" in out and "2020-02-20" in columns(out)[1] and "Only in the" not in out


def test_an_empty_inbox_points_to_what_was_left_unconfirmed(run, memory, suggest):
    assert "candidate" not in run("review").out
    memory.accept(suggest(POST), unconfirmed=True)
    assert "`memvet list --status candidate`" in run("review").out


def test_accepting_all_of_a_tidy_goes_on_to_ask_about_what_it_could_not_judge(run, memory):
    Path("MEMORY.md").write_text(f"- [x] Renew the domain\n- {MONDAYS}\n")
    Path("handbook.md").write_text(f"On some Mondays, {MONDAYS}\n")
    memory.tidy("MEMORY.md", ["handbook.md"])
    assert "Suspend until confirmed" in run("review", input="aq").out
    assert [each.status for each in memory.records(status="all")] == ["archived"]
