from pathlib import Path

import pytest
from support import FAKE_KEY, WORTHY, day, relayed, texts

from memvet import Memory, MemvetError

RULE = "Quotes are valid for {} days".format


@pytest.fixture
def propose(memory):
    def propose(text=None, **fields):
        fields.setdefault("source", relayed("as agreed on the call"))
        outcome = memory.agent("drafter").propose(text, **WORTHY, **fields)
        assert outcome.status == "pending", outcome
        return outcome.proposal_id

    return propose


def refusal(call, *arguments, **options):
    with pytest.raises(MemvetError) as raised:
        call(*arguments, **options)
    return raised.value.code


def test_accepting_records_who_proposed_and_who_accepted(memory, propose):
    receipt = memory.accept(propose(RULE(7)))
    record = memory.show(receipt.records[0])
    assert (record.proposed_by, record.accepted_by, record.owner) == ("drafter", "ada", None)
    assert all(Path(file).exists() for file in receipt.files)
    assert [(event.actor, event.action) for event in memory.log()] == [
        ("ada", "accept"),
        ("drafter", "propose"),
    ]
    assert "Quotes" not in str(memory.log())


def test_the_owner_can_edit_before_accepting_but_not_a_secret_in(memory, propose):
    card = propose(RULE(7))
    assert refusal(memory.accept, card, text=f"Use {FAKE_KEY}") == "secret"
    memory.accept(card, text=RULE(8))
    assert texts(memory.records()) == [RULE(8)]


def test_an_unconfirmed_replacement_gives_a_notice_and_leaves_its_target_until_confirmed(memory, propose):
    old = memory.remember(RULE(14), key="validity").record_id
    (candidate,) = memory.accept(propose(RULE(7), target=old), unconfirmed=True).records
    answer = memory.recall("quote valid")
    assert texts(answer) == [RULE(14)]
    assert [(notice.id, notice.reason) for notice in answer.notices] == [(candidate, "candidate")]
    memory.confirm(candidate)
    assert texts(memory.recall("quote valid")) == [RULE(7)]


def test_a_retired_candidate_was_never_true(memory, propose):
    (candidate,) = memory.accept(propose(RULE(7), valid_from="2020-01-01"), unconfirmed=True).records
    memory.retire(candidate)
    assert memory.recall("quote", as_of="2021-01-01").hits == []


def test_a_quote_is_checked_again_when_it_is_accepted(memory, propose):
    Path("policy.md").write_text(RULE(7))
    card = propose(RULE(7), source=[{"type": "file", "path": "policy.md", "quote": RULE(7)}])
    Path("policy.md").write_text(RULE(9))
    assert refusal(memory.accept, card) == "quote_not_found"
    assert len(memory.inbox()) == 1


def test_several_cards_are_accepted_together_or_not_at_all(memory, propose):
    old = memory.remember(RULE(14)).record_id
    cards = propose("The office closes at six"), propose(RULE(7), target=old)
    memory.retire(old)
    assert refusal(memory.accept, *cards) == "target_changed"
    assert memory.records() == []
    assert "archived" in memory.inbox()[1].changes[0].blocked


def test_of_rival_changes_on_one_card_the_owner_picks_one(memory, propose):
    old = memory.remember(RULE(14)).record_id
    card = propose(RULE(7), target=old)
    propose(action="retire", target=old)
    replacing, retiring = memory.inbox()[0].changes
    assert (replacing.target_text, retiring.text) == (RULE(14), RULE(14))
    assert refusal(memory.accept, card) == "rival_changes"
    memory.accept(replacing.id)
    assert memory.inbox() == []
    assert refusal(memory.accept, retiring.id) == "target_changed"


@pytest.mark.parametrize(("replacing", "left"), [(True, [RULE(7)]), (False, [RULE(7), RULE(14)])])
def test_a_person_settles_a_conflict(memory, propose, replacing, left):
    old = memory.remember(RULE(14)).record_id
    card, _ = propose(RULE(7)), propose("The office closes at six")
    receipt = memory.accept_all()
    assert [warning.code for warning in receipt.warnings] == ["needs_a_choice"]
    (other,) = memory.inbox()[0].changes[0].related
    assert (other.id, other.relation, other.scope, other.accepted_by) == (
        old,
        "conflict",
        "project:atlas",
        "ada",
    )
    memory.accept(card, replaces=old if replacing else None)
    assert [text for text in texts(memory.records()) if "Quotes" in text] == left


def test_accepting_all_does_not_take_two_cards_that_contradict_each_other(memory, propose):
    propose(RULE(7))
    propose(RULE(30))
    memory.accept_all()
    assert (len(memory.records()), len(memory.inbox())) == (1, 1)


@pytest.mark.parametrize("decide", ["accept", "reject"])
def test_undoing_a_decision_puts_the_card_back(memory, propose, decide):
    card = propose(RULE(7))
    receipt = getattr(memory, decide)(card)
    assert refusal(memory.accept, card) == "already_decided"
    memory.undo(receipt.id)
    assert ([each.id for each in memory.inbox()], memory.records()) == ([card], [])
    memory.accept(card)
    assert texts(memory.records()) == [RULE(7)]


def test_saving_what_waits_takes_its_card_away(memory, propose):
    propose(RULE(7))
    memory.remember(RULE(7))
    assert memory.inbox() == []


def test_there_is_one_inbox_for_all_projects(home, propose):
    card = propose(RULE(7))
    with Memory(home) as elsewhere:
        assert [each.id for each in elsewhere.inbox()] == [card]
        assert elsewhere.show(elsewhere.accept(card).records[0]).scope == "project:atlas"


def test_context_fits_its_budget_and_counts_what_it_left_out(memory):
    for number in range(30):
        memory.remember(f"Note number {number} about something else")
    memory.remember(RULE(7), kind="rule")
    memory.remember("I write in British English", kind="preference")
    for budget in (200, 400, 900):
        assert len(memory.context(budget=budget).text) <= budget
    context = memory.context(budget=500)
    assert context.text.index("British") < context.text.index(RULE(7))
    assert len(context.records) + context.left_out == 32
    assert f"{context.left_out} more" in context.text


def test_a_candidate_can_take_the_place_of_the_record_that_holds_its_key(memory):
    old = memory.remember("The port is 80", key="port").record_id
    card = memory.agent("drafter").propose(
        "The port is 8080", key="port", source=relayed("8080 now"), **WORTHY
    )
    memory.accept(card.proposal_id, unconfirmed=True)
    assert memory.remember("The port is 8080", replaces=old).status == "saved"
    assert [(each.text, each.supersedes) for each in memory.records()] == [("The port is 8080", old)]


def test_the_owner_is_not_asked_to_retire_what_they_have_retired(memory):
    id = memory.remember("The sprint's goal is search").record_id
    memory.agent("drafter").propose(
        None, action="retire", target=id, source=relayed("search is done"), **WORTHY
    )
    receipt = memory.retire(id)
    assert memory.inbox() == []
    memory.undo(receipt.id)
    assert len(memory.inbox()) == 1


@pytest.mark.parametrize(("replacing", "warnings"), [(False, ["both_served"]), (True, [])])
def test_accepting_one_side_of_a_conflict_says_that_both_are_served(memory, replacing, warnings):
    old = memory.remember("The port is 80").record_id
    card = memory.agent("drafter").propose("The port is 8080", source=relayed("8080 now"), **WORTHY)
    receipt = memory.accept(card.proposal_id, replaces=old if replacing else None)
    assert [each.code for each in receipt.warnings] == warnings


def test_accepting_a_long_card_goes_by_the_conflicts_that_there_are_now(memory, tmp_path):
    lines = [f"Shelf {n} holds crate {n * 7}" for n in range(30)]
    lines += ["Standard quotes are valid for 14 days", "The office opens at 9:00"]
    (tmp_path / "old.jsonl").write_text("".join(f'{{"text": "{line}"}}\n' for line in lines))
    gone = memory.remember("The office opens at 8:00").record_id
    memory.import_file(tmp_path / "old.jsonl")
    memory.retire(gone)
    memory.remember("Standard quotes are valid for 7 days")
    memory.accept_all()
    assert texts(memory.inbox()[0].changes) == ["Standard quotes are valid for 14 days"]


def test_a_replacement_that_ran_out_on_its_card_ends_nothing(memory, propose, clock):
    propose(RULE(7), target=memory.remember(RULE(14)).record_id, valid_until=day(1))
    clock.advance(days=3)
    assert [each.code for each in memory.accept_all().warnings] == ["ran_out"]
    assert texts(memory.records()) == [RULE(14)]
