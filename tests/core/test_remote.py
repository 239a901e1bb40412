"""The owner's homes agree through a private git remote.

For a long run of the model: SYNC_RUNS=200 pytest tests/core/test_remote.py -k any_order
"""

import os
import random
import signal
import subprocess
from contextlib import ExitStack, nullcontext, suppress
from functools import partial

import pytest
from support import MEMVET, WORTHY, command, day, files_holding, git, repository, texts

from memvet import Memory, MemvetError

pytestmark = pytest.mark.sqlite_alone
RULE, SEVEN, THIRTY = (f"Standard quotes are valid for {days} days" for days in (14, 7, 30))


@pytest.fixture
def remote(tmp_path):
    git(tmp_path, "init", "--bare", "remote.git")
    return tmp_path / "remote.git"


@pytest.fixture
def machine(tmp_path, remote, clock):
    """Makes a home with its own checkout of one project, under a name of its own."""
    with ExitStack() as stack:

        def make(name, folder="shop"):
            root = repository(tmp_path / name / folder)
            git(root, "remote", "add", "origin", "https://git.example/acme/shop")
            memory = stack.enter_context(Memory(tmp_path / name / "home", cwd=root, clock=clock))
            memory.sync(remote=str(remote))
            return memory

        yield make


def sync(*homes):
    return [each.sync().remote for each in homes]


def on(remote):
    """All that the remote's history holds."""
    shown = subprocess.run(
        ["git", "log", "--all", "-p"], cwd=remote, capture_output=True, text=True, check=True
    )
    return shown.stdout


def test_what_was_accepted_on_one_machine_holds_on_another_with_no_card(machine):
    desk, laptop = machine("desk"), machine("laptop", "商店")
    old = desk.remember(RULE, keywords=["报价"]).record_id
    desk.remember("I write in British English", kind="preference")
    assert [(each.sent, each.received) for each in sync(desk, laptop)] == [(2, 0), (0, 2)]
    assert texts(laptop.recall("报价")) == [RULE] and laptop.inbox() == [] and laptop.check() == []
    assert (
        laptop.show(old).scope == "project:商店"
        and "British" in (laptop.home / "memory/profile.md").read_text()
    )

    replaced = laptop.remember(SEVEN, replaces=old)
    sync(laptop, desk)
    assert texts(desk.recall("quotes")) == [SEVEN]
    laptop.undo(replaced.receipt)
    sync(laptop, desk)
    assert texts(desk.recall("quotes")) == [RULE]
    desk.retire(old)
    assert [(each.sent, each.received) for each in sync(desk, laptop, desk)] == [(1, 0), (0, 1), (0, 0)]
    assert texts(laptop.recall("quotes")) == []


def test_a_project_is_matched_before_it_is_cloned_and_namesakes_stay_apart(machine, remote, tmp_path):
    desk = machine("desk")
    desk.remember(RULE)
    desk.sync()
    other, clone = repository(tmp_path / "other/shop"), repository(tmp_path / "later/store")
    git(other, "remote", "add", "origin", "https://git.example/globex/shop")
    git(clone, "remote", "add", "origin", "git@git.example:acme/shop.git")
    with Memory(cwd=other) as there, Memory(cwd=clone) as here:
        there.remember(SEVEN)
        there.sync(remote=str(remote))
        assert (texts(there.recall("quotes")), texts(here.recall("quotes"))) == ([SEVEN], [RULE])
    desk.sync()
    assert texts(desk.recall("quotes")) == [RULE]


def test_closing_and_reopening_a_project_travel(machine):
    desk, laptop = machine("desk"), machine("laptop")
    desk.remember(RULE)
    desk.close_project()
    sync(desk, laptop)
    assert laptop.remember(SEVEN).status == "refused"
    laptop.reopen_project()
    sync(laptop, desk)
    assert texts(desk.recall("quotes")) == [RULE] and not desk.project().closed_at


@pytest.mark.parametrize(("decision", "holds"), [("accept", THIRTY), ("reject", SEVEN)])
@pytest.mark.parametrize("by", ["replacement", "key"])
def test_two_rivals_become_a_card_and_neither_is_lost(machine, decision, holds, by):
    desk, laptop = machine("desk"), machine("laptop")
    aim = {"replaces": desk.remember(RULE).record_id} if by == "replacement" else {"key": "quote validity"}
    sync(desk, laptop)
    desk.remember(SEVEN, **aim)
    laptop.remember(THIRTY, **aim)
    assert [each.rivals for each in sync(desk, laptop, desk)] == [0, 1, 1]
    assert texts(desk.recall("quotes")) == texts(laptop.recall("quotes")) == [SEVEN]
    (card,) = desk.inbox()
    assert [(each.text, each.target_text) for each in card.changes] == [(THIRTY, SEVEN)]
    assert desk.accept_all().records == []

    getattr(desk, decision)(card.id)
    sync(desk, laptop)
    for home in (desk, laptop):
        assert texts(home.recall("quotes")) == [holds] and home.inbox() == []
        assert {SEVEN, THIRTY} <= set(texts(home.records(status="all")))


def test_the_same_record_saved_on_two_machines_is_served_once(machine):
    desk, laptop = machine("desk"), machine("laptop")
    for home in (desk, laptop):
        home.remember(RULE)
    sync(desk, laptop, desk)
    assert texts(desk.recall("quotes")) == texts(laptop.recall("quotes")) == [RULE] and laptop.inbox() == []


def test_keywords_from_one_machine_do_not_bring_back_what_another_retired(machine):
    desk, laptop = machine("desk"), machine("laptop")
    id = desk.remember(RULE).record_id
    sync(desk, laptop)
    desk.retire(id)
    laptop.accept(laptop.agent("drafter").add_keywords({id: ["offer"]}).proposal_id)
    sync(desk, laptop, desk)
    assert {(each.show(id).status, *each.show(id).keywords) for each in (desk, laptop)} == {
        ("archived", "offer")
    }


def test_forget_travels_and_says_that_the_history_keeps_it(machine, remote):
    desk, laptop = machine("desk"), machine("laptop")
    id = desk.remember("The zebrafish tender closes at noon").record_id
    sync(desk, laptop)
    laptop.retire(id)
    assert any(str(remote) in each and "history" in each for each in desk.forget(id).unreachable)
    assert [each.erased for each in sync(laptop, desk, laptop)] == [0, 0, 1]
    assert files_holding(desk.home, "zebrafish") == files_holding(laptop.home, "zebrafish") == []
    assert subprocess.run(["git", "grep", "zebrafish", "main"], cwd=remote, check=False).returncode == 1


def test_messages_and_cards_never_travel_and_people_only_if_the_owner_says_so(machine, remote):
    desk, laptop = machine("desk"), machine("laptop")
    desk.observe("Between us, finance wants every quote in euros")
    source = [{"type": "message", "quote": "Between us, finance wants every quote in euros"}]
    agent = desk.agent("drafter")
    id = desk.accept(agent.propose("Quotes are in euros", source=source, **WORTHY).proposal_id).records[0]
    agent.propose("Invoices are in pounds", source=source, **WORTHY)
    desk.remember("Ann Lee is my dentist", kind="person", subject="Ann Lee")
    desk.remember("Lunch with Ann Lee is on Fridays")
    assert sync(desk, laptop)[0].kept_here == 2
    assert "euros" in on(remote) and not any(each in on(remote) for each in ("Between us", "pounds", "Ann"))

    laptop.confirm(id)
    desk.configure("sync_people", True)
    sync(laptop, desk, laptop)
    assert len(laptop.recall("Ann Lee").hits) == 2
    assert [each.quote for each in desk.show(id).source] == [source[0]["quote"], None]


def test_a_name_does_not_travel_in_keywords_or_in_why_a_record_ended(machine, remote):
    desk, laptop = machine("desk"), machine("laptop")
    id = desk.remember(RULE).record_id
    sync(desk, laptop)
    desk.remember("Ann Lee is my dentist", kind="person", subject="Ann Lee")
    desk.remember("Check-ups are in May", keywords=["Ann Lee"])
    desk.retire(id, reason="Ann Lee said so")
    assert [each.sent for each in sync(desk, laptop, desk)] == [1, 0, 0] and "Ann" not in on(remote)
    assert (laptop.show(id).status, desk.show(id).reason) == ("archived", "Ann Lee said so")

    desk.configure("sync_people", True)
    assert [each.sent for each in sync(desk, laptop, desk)] == [3, 0, 0]
    assert laptop.show(id).reason == "Ann Lee said so"


def test_two_handoffs_for_one_task_are_rivals_and_the_card_says_why_it_waits(machine):
    desk, laptop = machine("desk"), machine("laptop")
    for home, text in ((desk, "The export renders"), (laptop, "Page numbers are done")):
        home.remember(text, kind="handoff", task="PDF export", sections={"next_step": "Add the logo"})
    assert [each.rivals for each in sync(desk, laptop, desk)] == [0, 1, 1]
    assert texts(desk.records()) == texts(laptop.records()) == ["The export renders"]
    shown = subprocess.run(
        [*MEMVET, "inbox"], env=os.environ | {"MEMVET_HOME": str(desk.home)}, capture_output=True, check=True
    )
    assert b"Two of your machines" in shown.stdout


def test_a_sync_leaves_a_repositorys_records_to_git_so_that_a_pull_still_works(machine, tmp_path):
    desk, laptop = machine("desk"), machine("laptop")
    ours, theirs = tmp_path / "desk/shop", tmp_path / "laptop/shop"
    desk.init()
    id = None
    for text in (RULE, SEVEN):
        id = desk.remember(text, replaces=id).record_id
        git(ours, "add", ".")
        git(ours, "commit", "-m", "Remember")
        sync(desk, laptop, laptop)
        assert texts(laptop.recall("quotes")) == [text] and laptop.inbox() == laptop.check() == []
        git(theirs, "pull", "--no-rebase", "--no-edit", "--allow-unrelated-histories", ours, "HEAD")
        assert texts(laptop.recall("quotes")) == [text] and laptop.inbox() == laptop.check() == []


@pytest.mark.parametrize(
    "body", ["Ann Lee objects.\n\nCheck it monthly.", "Check it monthly.\n\nAnn Lee objects."]
)
def test_a_paragraph_that_went_with_a_person_goes_on_every_machine_and_they_settle(machine, body):
    desk, laptop = machine("desk"), machine("laptop")
    id = desk.remember("The budget is fixed", body=body).record_id
    sync(desk, laptop)
    desk.forget(person="Ann Lee")
    assert [each.sent for each in sync(desk, laptop, desk, laptop)] == [1, 0, 0, 0]
    assert laptop.show(id).body == "Check it monthly."


def test_a_person_is_forgotten_with_all_that_only_another_machine_had_of_them(machine):
    desk, laptop = machine("desk"), machine("laptop")
    desk.configure("sync_people", True)
    desk.remember("Ann Lee is my dentist", kind="person", subject="Ann Lee")
    sync(desk, laptop)
    laptop.remember("Lunch with Ann Lee is on Fridays")
    laptop.observe("Ask Ann Lee about the bill")
    desk.forget(person="Ann Lee")
    assert [(each.erased, each.findings) for each in sync(desk, laptop, desk)] == [(0, []), (2, []), (0, [])]
    assert files_holding(laptop.home, "Ann Lee") == []
    laptop.remember("Ann Lee is my new neighbour", kind="person", subject="Ann Lee")
    sync(laptop, desk, laptop)
    assert len(laptop.records()) == 1


def test_where_people_do_not_travel_each_machine_is_told_once_to_forget_them_too(machine, remote):
    desk, laptop = machine("desk"), machine("laptop")
    desk.remember("Ann Lee is my dentist", kind="person", subject="Ann Lee")
    assert any("forget --person" in each for each in desk.forget(person="Ann Lee").unreachable)
    told = [[each.code for each in done.findings] for done in sync(desk, laptop, laptop, desk)]
    assert told == [[], ["person_forgotten"], [], []] and "Ann" not in on(remote)


def test_a_replacement_that_stays_on_its_machine_breaks_nothing_on_another(machine):
    desk, laptop = machine("desk"), machine("laptop")
    id = desk.remember(RULE).record_id
    sync(desk, laptop)
    desk.remember("Ann Lee is my dentist", kind="person", subject="Ann Lee")
    id = desk.remember("Quotes are valid for as long as Ann Lee says", replaces=id).record_id
    sync(desk, laptop)
    assert laptop.check() == laptop.records() == []
    desk.remember(SEVEN, replaces=id)
    sync(desk, laptop)
    assert (laptop.check(), texts(laptop.records())) == ([], [SEVEN])


def test_a_replacement_that_stays_on_its_machine_is_a_rival_there(machine):
    desk, laptop = machine("desk"), machine("laptop")
    id = desk.remember(RULE).record_id
    sync(desk, laptop)
    desk.remember("Ann Lee is my dentist", kind="person", subject="Ann Lee")
    desk.remember("Quotes are valid for as long as Ann Lee says", replaces=id)
    laptop.remember(SEVEN, replaces=id)
    assert [each.rivals for each in sync(laptop, desk, laptop)] == [0, 1, 0]


def test_an_unreachable_remote_is_a_clear_error_and_the_next_sync_catches_up(machine, remote):
    desk, laptop = machine("desk"), machine("laptop")
    desk.remember(RULE)
    away = remote.rename(remote.with_name("away"))
    with pytest.raises(MemvetError, match="Nothing is lost") as refusal:
        desk.sync()
    assert refusal.value.code == "remote_unreachable" and desk.inbox() == []
    away.rename(remote)
    sync(desk, laptop)
    assert texts(laptop.recall("quotes")) == [RULE]


def test_the_first_use_says_what_is_sent_and_a_repository_with_other_files_is_refused(remote, tmp_path):
    code = repository(tmp_path / "code")
    (code / "app.py").write_text("print()")
    git(code, "add", ".")
    git(code, "commit", "-m", "Start")
    command("remember", RULE)
    refused = command("sync", "--remote", code)
    assert refused.returncode == 1 and "holds something else" in refused.stderr
    assert "ledger agree" in command("sync").stdout
    first = command("sync", "--remote", remote)
    assert "never sent" in first.stderr and "sent 1" in first.stdout
    assert "no longer syncs" in command("sync", "--remote", "").stderr


def test_a_text_that_was_edited_on_the_remote_is_not_served(machine, remote, tmp_path):
    desk = machine("desk")
    id = desk.remember(RULE).record_id
    desk.sync()
    git(tmp_path, "clone", remote, "edited")
    path = tmp_path / f"edited/records/{id}.md"
    path.write_text(path.read_text().replace("14 days", "90 days"))
    git(path.parent, "commit", "-am", "Edit")
    git(path.parent, "push")
    assert [each.code for each in desk.sync().remote.findings] == ["broken_file"]
    assert texts(desk.recall("quotes")) == [RULE]


@pytest.mark.parametrize("hook", ["pre-receive", "post-receive"])
def test_a_sync_that_is_killed_loses_nothing(machine, remote, hook):
    desk, laptop = machine("desk"), machine("laptop")
    laptop.remember("Prices include tax")
    laptop.sync()
    saved = desk.remember(RULE)
    (remote / "hooks" / hook).write_text("#!/bin/sh\nkill -9 0\n")
    (remote / "hooks" / hook).chmod(0o755)
    environment = os.environ | {"MEMVET_HOME": str(desk.home)}
    killed = subprocess.run([*MEMVET, "sync"], env=environment, start_new_session=True, check=False)
    assert killed.returncode == -signal.SIGKILL
    (remote / "hooks" / hook).unlink()
    desk.undo(saved.receipt)
    sync(desk, laptop)
    assert texts(desk.records()) == texts(laptop.records()) == ["Prices include tax"]
    desk.forget(saved.record_id)
    assert list(desk.home.glob(".sync-*")) == []


def test_a_machine_that_pushes_in_between_is_merged_with(machine, remote):
    desk, laptop = machine("desk"), machine("laptop")
    desk.remember(RULE)
    laptop.remember("Prices include tax")
    hook = remote / "hooks/pre-receive"
    between = f'env -i PATH="$PATH" MEMVET_HOME={laptop.home} {" ".join(MEMVET)} sync'
    hook.write_text(f"#!/bin/sh\nrm hooks/pre-receive\n{between}\n")
    hook.chmod(0o755)
    assert [(each.sent, each.received) for each in sync(desk, laptop)] == [(1, 1), (0, 1)]


def act(chance, home, clock, number):
    """One random act of the owner's, which memvet may refuse."""
    ids = [each.id for each in home.records(status="all")]
    id = chance.choice(ids) if ids else None
    text, key = f"Widget zq{number:04}xk", chance.choice([None, None, "colour"])
    acts = [
        lambda: home.remember(text, key=key),
        home.sync,
        home.sync,
        home.undo,
        lambda: clock.advance(days=1),
    ]
    if id:
        since = day(clock.ahead.days + chance.choice([0, 0, 2]))
        acts += [partial(home.remember, text, replaces=id, valid_from=since)] * 3
        acts += [partial(do, id) for do in (home.retire, home.revoke, home.restore, home.forget)]
    acts += [
        lambda card=card: chance.choice([home.accept, home.reject])(card.changes[0].id)
        for card in home.inbox()
    ]
    chosen = chance.choice(acts)
    with nullcontext() if chosen == home.sync else suppress(MemvetError):
        return chosen()


@pytest.mark.parametrize("seed", range(int(os.environ.get("SYNC_RUNS", 4))))
def test_three_homes_end_up_serving_the_same_after_acts_in_any_order(machine, clock, seed):
    chance, homes = random.Random(seed), [machine(name) for name in "abc"]
    saved, forgotten, links = set(), set(), set()
    for number in range(60):
        done = act(chance, chance.choice(homes), clock, number)
        saved |= {getattr(done, "record_id", None)} - {None}
        forgotten |= set(getattr(done, "ids", ()))
        links |= {(each.id, each.supersedes) for home in homes for each in home.records(status="all")}
    sync(*homes, *homes, *homes)
    assert not any(each.sent or each.received for each in sync(*homes))

    states = [sorted((each.id, each.status) for each in home.records(status="all")) for home in homes]
    assert states[0] == states[1] == states[2]
    kept = {id for id, _ in states[0]}
    assert kept.isdisjoint(forgotten)
    # `forget` takes a record's earlier versions and undone copies too, of which another home may know more.
    assert all(is_version_of(id, forgotten, links) for id in saved - kept)
    for offset in range(clock.ahead.days + 3):
        served = [{hit.id for hit in home.recall("widget", 100, as_of=day(offset)).hits} for home in homes]
        assert served[0] == served[1] == served[2]
    assert sum(each.key == "colour" and not each.superseded_by for each in homes[0].records()) <= 1


def is_version_of(id, forgotten, links):
    """Whether it is a version of a record that was forgotten."""
    line = set(forgotten)
    while more := {each for link in links if line & set(link) for each in link} - line - {None}:
        line |= more
    return id in line
