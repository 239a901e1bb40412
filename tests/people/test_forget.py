import shutil
import threading

import pytest
from support import WORTHY, command, command_json, files_holding, git, mcp_session, relayed, repository, texts

from memvet import Memory, MemvetError


def traces(folder, *words):
    return [path.name for word in words for path in files_holding(folder, word)]


def lose_ledger(memory):
    memory.close()
    for path in memory.home.glob("ledger.db*"):
        path.unlink()


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (
            "The Zorblax vault opens with Quuxing",
            "The Zorblax vault opens with Wibbles",
            ["zorblax", "quux", "wibbl"],
        ),
        ("麒麟仓库的口令是琥珀", "麒麟仓库的口令是翡翠", ["麒", "麟仓", "琥珀", "翡翠"]),
    ],
)
@pytest.mark.parametrize("kind", ["note", "preference", "topic"])
def test_no_byte_of_a_record_stays_while_a_server_has_the_ledger_open(
    chat, memory, home, kind, old, new, words
):
    memory.remember("Quotes are valid for 7 days", kind="rule")
    chat.say(f"Remember that {old}")
    source = [{"type": "message", "quote": old}]
    about = {"kind": kind, "subject": old[:11], "request_id": "r1"}
    answer = chat.call("propose", text=old, source=source, **about, **WORTHY)
    first = answer["record_id"] or memory.accept(answer["proposal_id"]).records[0]
    latest = memory.remember(new, replaces=first).record_id
    chat.say(f"{old[:11]}?")
    memory.retire(latest)
    memory.undo()
    memory.sync()
    assert all(traces(home, word) for word in words)

    assert memory.forget(latest).records == 2
    assert traces(home, *words) == []
    assert chat.call("propose", text=old, source=relayed(old), **about, **WORTHY)["codes"] == ["forgotten"]
    assert chat.recall("quotes") == ["Quotes are valid for 7 days"]
    assert memory.sync().changes == memory.check() == []


@pytest.mark.sqlite_alone
def test_no_byte_of_a_person_stays_while_another_process_has_the_ledger_open(chat, memory, home):
    chat.tell("Annika Zorblax", "Annika Zorblax is my manager", "relationship")
    chat.tell("Annika Zorblax", "We call Annika 大熊猫 at home", "nickname", "大熊猫")
    bob = chat.tell("Bob", "Bob is my dentist, as ANNIKA knows", text="Bob is my dentist")
    memory.remember("Annika signs each quote", kind="collaboration")
    plan = memory.remember(
        "The launch is in May", body="- Print flyers\n- Ask Annika for\n  the budget"
    ).record_id
    chat.say("She is training for a triathlon")
    chat.defer("大熊猫")
    chat.say("She breeds axolotls")
    chat.propose("Annika Zorblax", chat.item("breeds axolotls"), request_id="r1")
    chat.say("Where is 大熊猫 today?")
    chat.say("The annual report is due")
    for name in ("hooks.log", "damaged-1-ledger.db", "memory/.1.partial", "undone/a-profile.md"):
        (home / name).parent.mkdir(exist_ok=True)
        (home / name).write_text("Annika Zorblax is my manager\n")

    with mcp_session() as server:
        assert server.call("recall", query="Annika").structured_content["hits"]
        counts = command_json("forget", "--person", "annika zorblax", "--yes")
        assert traces(home, "annika", "zorblax", "熊", "triathlon", "axolotl", "manag", "budget") == []
        assert server.call("recall", query="Annika").structured_content["hits"] == []
    assert (counts["records"], counts["deferrals"], counts["other_records"]) == (3, 1, 2)
    assert [each.erased for each in memory.show(bob.id).source] == [True]
    assert memory.show(plan).body.strip() == "- Print flyers"
    assert traces(home, "annual report")
    assert memory.inbox() == memory.people().deferrals == memory.check() == []


def test_a_namesake_is_left_alone(chat, memory, home):
    chat.tell("王伟", "王伟是我的主管")
    dentist = chat.tell("王伟", "我的牙医也叫王伟", person_id="new")
    with pytest.raises(MemvetError) as refusal:
        memory.forget(person="王伟")
    assert refusal.value.code == "ambiguous_person"
    memory.forget(person=dentist.details["person"])
    assert traces(home, "牙医") == []
    assert memory.person("王伟").records[0].source[0].verified


def test_someone_who_is_only_on_a_waiting_card_can_be_forgotten(chat, memory, home):
    chat.say("Annika is getting divorced")
    chat.propose("Annika", chat.item("Annika is getting divorced"))
    assert memory.forget(person="Annika").cards == 1
    assert traces(home, "annika", "divorc") == []
    with pytest.raises(MemvetError, match="Nobody called"):
        memory.forget(person="Annika")


@pytest.mark.sqlite_alone
def test_a_preview_changes_nothing_and_forget_asks_first(memory):
    id = memory.remember("The vault opens at noon", scope="global").record_id
    preview = command("forget", id, input="n\n")
    assert preview.returncode == 1
    assert all(
        words in preview.stdout for words in ("To erase: 1 record", "opens at noon", "git history", "backups")
    )
    assert command_json("forget", id)["problems"][0]["code"] == "not_confirmed"
    assert memory.show(id).status == "active"
    assert command("forget", id, input="y\n").returncode == 0
    assert memory.records() == []


def test_later_versions_stay_and_evidence_that_cites_it_is_marked_as_erased(memory, home):
    old = memory.remember("The Zorblax vault opens at noon").record_id
    cites = [{"type": "record", "record_id": old, "quote": "Zorblax vault"}]
    other = memory.remember("Lunch is at one", source=cites)
    memory.remember("The vault opens at nine", replaces=old)
    memory.forget(old)
    assert traces(home, "zorblax") == []
    assert sorted(texts(memory.records())) == ["Lunch is at one", "The vault opens at nine"]
    assert memory.show(other.record_id).source[0].erased
    with pytest.raises(MemvetError, match="nothing to undo"):
        memory.undo()
    memory.undo(other.receipt.id)
    assert traces(home, "zorblax") == []


def test_a_record_that_says_the_same_elsewhere_is_named_and_kept(memory):
    one, other = (
        memory.remember("I prefer short answers", kind="preference", scope=s) for s in ("global", "project")
    )
    assert memory.forget(one.record_id).left == [other.record_id]
    assert texts(memory.records()) == ["I prefer short answers"]
    assert memory.inbox() == []


@pytest.mark.parametrize("how", ["sync", "rebuild"])
def test_neither_a_pull_nor_a_restored_file_brings_it_back_even_after_the_ledger_is_lost(home, tmp_path, how):
    root = repository(tmp_path / "repo")
    with Memory(home, cwd=root) as memory:
        memory.init()
        saved = memory.remember("The Zorblax vault opens at noon")
        git(root, "add", "-A")
        git(root, "commit", "-m", "Add")
        shutil.copytree(home / "memory", tmp_path / "copy")
        memory.forget(saved.record_id)
        assert traces(root / ".memvet", "zorblax") == []

        git(root, "checkout", "--", ".")
        shutil.copytree(tmp_path / "copy", home / "memory", dirs_exist_ok=True)
        assert memory.sync(accept=True).changes == []
        lose_ledger(memory)
        memory.rebuild() if how == "rebuild" else memory.sync(accept=True)
        assert memory.records(status="all") == memory.inbox() == []
        memory.forget(saved.record_id)
        assert traces(home, "zorblax") == traces(root / ".memvet", "zorblax") == []


def test_an_old_export_does_not_bring_it_back(memory, tmp_path):
    id = memory.remember("The Zorblax vault opens at noon").record_id
    memory.export(tmp_path / "all.jsonl")
    memory.forget(id)
    memory.import_file(tmp_path / "all.jsonl", accept=True)
    assert memory.records() == []


@pytest.mark.sqlite_alone
def test_it_goes_from_a_tidied_index_and_its_saved_original(memory, home, tmp_path):
    notes = tmp_path / "cwd"
    (notes / "MEMORY.md").write_text(
        "# Rules\n\n- The Zorblax vault opens\n  at noon\n- Quotes are valid for 7 days\n", newline="\r\n"
    )
    (tmp_path / "empty.md").write_text("# Nothing yet\n")
    memory.tidy(notes / "MEMORY.md", sources=[tmp_path / "empty.md"], apply=True)
    (record,) = (each for each in memory.records(status="all") if "Zorblax" in each.text)
    assert traces(notes / "memory-history", "zorblax")
    memory.forget(record.id)
    assert traces(notes, "zorblax") == traces(home, "zorblax") == []
    assert traces(notes / "memory-history", "7 days")
    assert b"\r\n" in (notes / "MEMORY.md").read_bytes()


def test_writes_that_race_with_it_do_not_bring_it_back(memory, home):
    said = memory.observe("Annika Zorblax is my manager")
    id = memory.remember(said.text, kind="person", subject="Annika Zorblax").record_id
    item = {
        "type": "fact",
        "text": "Annika Zorblax leads us",
        "source": [{"type": "message", "quote": said.text}],
    }
    stop, running = threading.Event(), threading.Barrier(4)

    def race(write):
        with Memory(home, project="atlas") as other:
            write(other)
            running.wait()
            while not stop.is_set():
                write(other)

    writes = (
        lambda other: other.agent("a").propose_person("Annika Zorblax", continuity="identity", items=[item]),
        lambda other: other.remember("Annika Zorblax is my manager", replaces=id),
        lambda other: other.sync(accept=True),
    )
    threads = [threading.Thread(target=race, args=[write]) for write in writes]
    for thread in threads:
        thread.start()
    try:
        running.wait(30)
        memory.forget(person="Annika Zorblax")
    finally:
        stop.set()
        for thread in threads:
            thread.join()
    assert traces(home, "zorblax") == []


def test_undone_versions_and_rejected_changes_go_with_the_record(chat, memory, home):
    memory.remember("The Zorblax vault opens at noon")
    memory.undo()
    id = memory.remember("The Zorblax vault opens at noon").record_id
    memory.remember("The Zorblax vault opens with Quuxing", replaces=id)
    memory.undo()
    chat.say("It is shut for Wibbles")
    source = chat.item("")["source"]
    card = chat.call("propose", text="The vault is shut", target=id, source=source, **WORTHY)
    memory.reject(card["proposal_id"])
    memory.forget(id)
    assert traces(home, "zorblax", "quux", "wibbl") == []


def test_a_person_goes_from_messages_that_do_not_give_their_name(chat, memory, home):
    chat.tell("Annika Zorblax", "Annika Zorblax is my manager")
    chat.say("Ms Zorblax rang")
    chat.say("She breeds axolotls")
    chat.call("propose", text="Annika breeds axolotls", source=chat.item("")["source"], **WORTHY)
    memory.forget(person="Annika Zorblax")
    assert traces(home, "zorblax", "axolotl") == []


def test_a_waiting_card_on_someone_with_a_longer_name_stays(chat, memory):
    chat.tell("王伟", "王伟是我的主管")
    chat.say("王伟明是我的牙医")
    card = chat.propose("王伟明", chat.item("王伟明是我的牙医"))["proposal_id"]
    memory.forget(person="王伟")
    assert memory.show(memory.accept(card).records[0]).source[0].verified


def test_other_pages_binary_files_and_a_git_folder_in_the_home_are_left_alone(memory, home):
    memory.remember("Refund within a week", kind="topic", subject="Damaged goods")
    memory.remember("Tag on Fridays", kind="topic", subject="Release process")
    theirs = {
        home / "memory/.git/logs/HEAD": b"Release process\n",
        home / "a.tar": b"\0\0\nRelease process\n",
    }
    for path, data in theirs.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    memory.forget(memory.remember("Release process").record_id)
    assert {path: path.read_bytes() for path in theirs} == theirs
    assert traces(home / "memory/topics", "Refund", "Fridays") == ["damaged-goods.md", "release-process.md"]


def test_a_record_with_only_a_given_name_that_is_also_a_word_is_named_and_kept(memory):
    memory.remember("王建国是客户", kind="person")
    maybe = memory.remember("建国说预算减半").record_id
    memory.remember("建国以来的数据都要核对")
    assert memory.forget(person="王建国").left == [maybe]
    assert len(memory.records()) == 2


def test_a_file_that_still_waits_to_be_written_never_is(home, tmp_path):
    root = repository(tmp_path / "repo")
    with Memory(home, cwd=root) as memory:
        memory.init()
        blocked = root / ".memvet" / "records"
        shutil.rmtree(blocked, ignore_errors=True)
        blocked.touch()
        saved = memory.remember("The Zorblax vault opens at noon")
        assert [each.code for each in saved.receipt.warnings] == ["folder_behind"]
        blocked.unlink()
        memory.forget(saved.record_id)
        memory.sync()
        assert traces(home, "zorblax") == traces(root / ".memvet", "zorblax") == []


@pytest.mark.parametrize("by", ["id", "person"])
def test_the_message_behind_a_rejected_person_card_goes_too(chat, memory, home, by):
    chat.say("Annika rang")
    chat.say("She breeds axolotls")
    card = chat.propose("Annika", chat.item("Annika breeds axolotls"))["proposal_id"]
    memory.reject(card)
    memory.forget(**{by: card if by == "id" else "Annika"})
    assert traces(home, "axolotl") == []
