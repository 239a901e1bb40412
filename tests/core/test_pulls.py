"""What one clone does to its records holds in another once it is pulled and accepted."""

import os
import random
import shutil
from contextlib import suppress
from functools import partial

import pytest
from support import WORTHY, day, relayed, texts

from memvet import Memory, MemvetError

OLD, NEW = "Invoices are due in 30 days", "发票账期改为 45 days"


class Clones:
    def __init__(self, folder, clock):
        self.roots = [folder / name / "billing" for name in ("ada", "bo")]
        for root in self.roots:
            root.mkdir(parents=True)
        self.ada, self.bo = (Memory(root.parent / "home", cwd=root, clock=clock) for root in self.roots)
        self.ada.init()

    def pull(self):
        """Both then serve the same on every day, and the puller has nothing to commit."""
        shutil.copytree(*(root / ".memvet" for root in self.roots), dirs_exist_ok=True)
        synced = self.bo.sync(accept=True)
        assert {each.code for each in synced.findings} <= {"lesson_unconfirmed"} and not self.bo.inbox()
        for offset in range(-1, 12):
            ours, theirs = (each.recall("days", as_of=day(offset)) for each in (self.ada, self.bo))
            assert texts(ours) == texts(theirs), offset
        ours, theirs = (
            {p.name: p.read_text() for p in root.glob(".memvet/records/*")} for root in self.roots
        )
        assert ours == theirs


@pytest.fixture
def clones(tmp_path, clock):
    pair = Clones(tmp_path, clock)
    with pair.ada, pair.bo:
        yield pair


def candidate(memory, text, **fields):
    card = memory.agent("drafter").propose(text, source=relayed(text), **WORTHY, **fields)
    return memory.accept(card.proposal_id or "", unconfirmed=True).records[0]


@pytest.mark.parametrize("ending", ["retire", "revoke"])
def test_a_record_ends_on_the_day_it_was_ended_not_the_day_it_was_pulled(clones, clock, ending):
    old = clones.ada.remember(OLD).record_id
    clones.pull()
    clock.advance(days=2)
    getattr(clones.ada, ending)(old, reason="Paid in advance now")
    clock.advance(days=3)
    clones.pull()


@pytest.mark.parametrize("pulled_between", [True, False])
def test_an_old_version_can_be_revoked(clones, clock, pulled_between):
    old = clones.ada.remember(OLD).record_id
    clones.pull()
    clock.advance(days=2)
    clones.ada.remember(NEW, replaces=old)
    if pulled_between:
        clones.pull()
    clones.ada.revoke(old)
    clones.pull()


@pytest.mark.parametrize("pulled_between", [True, False])
@pytest.mark.parametrize("cancel", ["undo", "retire", "revoke"])
def test_a_cancelled_replacement_leaves_the_old_record_standing(clones, clock, cancel, pulled_between):
    old = clones.ada.remember(OLD).record_id
    clones.pull()
    new = clones.ada.remember(NEW, replaces=old, valid_from=None if cancel == "undo" else day(3))
    if pulled_between:
        clones.pull()
    getattr(clones.ada, cancel)(new.receipt.id if cancel == "undo" else new.record_id)
    clock.advance(days=5)
    clones.pull()
    assert texts(clones.bo.records()) == [OLD]


def test_a_dropped_candidate_replaces_nothing(clones):
    old = clones.ada.remember(OLD).record_id
    clones.pull()
    clones.ada.retire(candidate(clones.ada, NEW, target=old))
    clones.pull()


def test_a_confirmation_is_no_new_version(clones, clock):
    due = clones.ada.remember(OLD, review_by=day(1)).record_id
    waiting = candidate(clones.ada, "Refunds take 5 days")
    clones.pull()
    clock.advance(days=2)
    clones.ada.confirm(due, waiting)
    clock.advance(days=2)
    clones.pull()
    assert len(clones.bo.records(status="all")) == 2 and not clones.bo.check()


def test_a_confirmed_lesson_is_served_in_the_other_clone(clones):
    lesson = clones.ada.remember(OLD, kind="lesson_candidate", sections={"result": "passed"}).record_id
    clones.pull()
    clones.ada.confirm(lesson)
    clones.pull()
    assert texts(clones.bo.records()) == [OLD]


def test_a_postponed_replacement_waits_in_the_other_clone_too(clones):
    old = clones.ada.remember(OLD).record_id
    new = clones.ada.remember(NEW, replaces=old, valid_from=day(3)).record_id
    clones.pull()
    clones.ada.remember(NEW, replaces=new, valid_from=day(8))
    clones.pull()


def test_an_undo_that_returns_to_an_earlier_state_travels(clones):
    old = clones.ada.remember(OLD).record_id
    clones.pull()
    for _ in range(2):
        retired = clones.ada.retire(old)
        clones.pull()
        clones.ada.undo(retired)
        clones.pull()


@pytest.mark.sqlite_alone
@pytest.mark.parametrize("seed", range(int(os.environ.get("PULL_RUNS", 3))))
def test_clones_agree_after_long_chains_of_undo_and_restore(clones, clock, seed):
    chance, ada = random.Random(seed), clones.ada
    ada.remember(OLD)
    for number in range(25):
        id, text = chance.choice(ada.records(status="all")).id, f"Widget zq{number}xk lasts for days"
        acts = [partial(do, id) for do in (ada.retire, ada.revoke, ada.restore, ada.restore, ada.confirm)]
        acts += [partial(ada.remember, text, replaces=id), partial(candidate, ada, text, target=id)]
        acts += [
            partial(ada.undo, each.receipt) for each in ada.log(3) if each.receipt and each.action != "init"
        ]
        with suppress(MemvetError):
            chance.choice([*acts, partial(clock.advance, days=1)])()
        if chance.random() < 0.25:
            clones.pull()
    clones.pull()


@pytest.mark.parametrize("accept", [False, True])
def test_a_later_export_carries_a_version_that_only_changed_its_triggers(clones, tmp_path, accept):
    id = clones.ada.remember(OLD).record_id
    for number, steps in enumerate(([], [["npm"], ["yarn"]], [""], [])):
        for commands in steps:
            id = clones.ada.remember(replaces=id, commands=commands).record_id
        clones.ada.export(tmp_path / f"{number}.jsonl")
        imported = clones.bo.import_file(tmp_path / f"{number}.jsonl", accept=accept)
        if imported.proposal_id:
            clones.bo.accept(imported.proposal_id)
        assert [(each.id, each.commands) for each in clones.bo.records(everywhere=True)] == [
            (id, clones.ada.show(id).commands)
        ]
    assert imported.entries == []


@pytest.mark.parametrize("accept", [False, True])
def test_a_second_export_carries_a_retirement(clones, tmp_path, accept):
    def carry(name):
        clones.ada.export(tmp_path / name)
        imported = clones.bo.import_file(tmp_path / name, accept=accept)
        if imported.proposal_id:
            clones.bo.accept(imported.proposal_id)
        return [each.action for each in imported.entries]

    old = clones.ada.remember(OLD).record_id
    assert carry("1.jsonl") == ["add"]
    clones.ada.retire(old)
    assert (carry("2.jsonl"), carry("3.jsonl")) == (["retire"], [])
    assert clones.bo.records(everywhere=True) == [] and clones.bo.show(old).status == "archived"
