import time
from datetime import UTC, datetime

import pytest
from support import WORTHY, codes, day, relayed, texts

from memvet import Memory, MemvetError

RULE = "Quotes are valid for {} days".format


def held(memory, **options):
    return texts(memory.recall("quote valid", **options))


def test_going_from_14_to_7_and_back_makes_three_linked_records(memory):
    first = memory.remember(RULE(14), kind="rule", key="validity", tags=["sales"])
    second = memory.remember(RULE(7), replaces=first.record_id)
    third = memory.remember(RULE(14), replaces=second.record_id)

    middle = memory.show(second.record_id)
    assert (middle.status, middle.supersedes, middle.superseded_by) == (
        "superseded",
        first.record_id,
        third.record_id,
    )
    assert [each.id for each in middle.history] == [first.record_id, third.record_id]
    (now,) = memory.records()
    assert (now.id, now.kind, now.key, now.tags) == (third.record_id, "rule", "validity", ["sales"])


@pytest.mark.parametrize("again", [RULE(7), "quotes  are VALID for ７ days"])
def test_repeating_a_write_changes_nothing(memory, again):
    first = memory.remember(RULE(7))
    repeated = memory.remember(again)
    assert (repeated.status, repeated.record_id, repeated.receipt) == ("duplicate", first.record_id, None)
    assert len(memory.records(status="all")) == len(memory.log()) == 1


@pytest.mark.parametrize(
    "other", [{"subject": "Mei"}, {"scope": "global"}, {"task": "tenders"}, {"paths": ["sales/"]}]
)
def test_the_same_text_about_something_else_is_no_duplicate(memory, other):
    memory.remember(RULE(7))
    assert memory.remember(RULE(7), **other).status == "saved"


def test_a_replacement_dated_in_the_future_leaves_the_old_record_served_until_then(memory, clock):
    old = memory.remember(RULE(14), key="validity")
    memory.remember(RULE(7), replaces=old.record_id, valid_from=day(10))
    assert held(memory) == held(memory, as_of=day(9)) == [RULE(14)]
    assert memory.show(old.record_id).status == "active"
    assert RULE(7) not in memory.context().text
    assert held(memory, as_of=day(10)) == [RULE(7)]
    clock.advance(days=11)
    assert held(memory) == [RULE(7)]
    assert memory.show(old.record_id).status == "superseded"


@pytest.mark.parametrize("cancel", ["retire", "revoke", "undo"])
def test_cancelling_a_future_replacement_reopens_the_old_record(memory, cancel):
    old = memory.remember(RULE(14), key="validity")
    new = memory.remember(RULE(7), replaces=old.record_id, valid_from=day(10))
    getattr(memory, cancel)(new.receipt.id if cancel == "undo" else new.record_id)
    assert held(memory, as_of=day(20)) == [RULE(14)]


def test_cancelling_the_middle_of_two_future_replacements_leaves_no_gap(memory):
    first = memory.remember(RULE(14), key="validity")
    second = memory.remember(RULE(7), replaces=first.record_id, valid_from=day(10))
    memory.remember(RULE(3), replaces=second.record_id, valid_from=day(20))
    memory.revoke(second.record_id)
    assert [held(memory, as_of=day(n)) for n in (15, 25)] == [[RULE(14)], [RULE(3)]]


def test_correcting_a_future_replacement_keeps_its_date(memory):
    old = memory.remember(RULE(14))
    new = memory.remember(RULE(7), replaces=old.record_id, valid_from=day(10))
    memory.remember(RULE(8), replaces=new.record_id)
    assert [held(memory, as_of=day(n)) for n in (0, 10)] == [[RULE(14)], [RULE(8)]]


def test_a_backdated_replacement_never_holds_beside_an_earlier_version(memory):
    first = memory.remember(RULE(14), key="validity", valid_from=day(-100))
    second = memory.remember(RULE(7), replaces=first.record_id, valid_from=day(-10))
    third = memory.remember(RULE(5), replaces=second.record_id, valid_from=day(-50))
    assert [held(memory, as_of=day(n)) for n in (-60, -30, -5)] == [[RULE(14)], [RULE(5)], [RULE(5)]]
    memory.undo(third.receipt.id)
    assert [held(memory, as_of=day(n)) for n in (-30, -5)] == [[RULE(14)], [RULE(7)]]


def test_valid_until_is_the_last_day(memory, clock):
    saved = memory.remember(RULE(7), valid_until=day(3))
    assert [held(memory, as_of=day(n)) for n in (-1, 3, 4)] == [[], [RULE(7)], []]
    clock.advance(days=5)
    assert (held(memory), texts(memory.records(status="expired"))) == ([], [RULE(7)])
    assert "1 in history" in memory.context().text
    memory.restore(saved.record_id)
    assert (held(memory), held(memory, as_of=day(4))) == ([RULE(7)], [])


def test_restoring_later_keeps_the_gap_and_what_filled_it(memory, clock):
    first = memory.remember(RULE(14), key="validity").record_id
    memory.retire(first)
    assert memory.restore(first).records == [first]
    memory.retire(first)
    clock.advance(days=2)
    second = memory.remember(RULE(7), key="validity").record_id
    clock.advance(days=2)
    memory.retire(second)
    memory.restore(first)
    assert [held(memory, as_of=day(n)) for n in (1, 3, 4)] == [[], [RULE(7)], [RULE(14)]]


def test_replacing_by_a_text_that_is_on_record_already_still_ends_the_old_one(memory):
    old, new = (memory.remember(RULE(days)).record_id for days in (14, 7))
    outcome = memory.remember(RULE(7), replaces=old)
    assert (outcome.status, outcome.record_id, held(memory)) == ("saved", new, [RULE(7)])
    assert [each.id for each in memory.show(new).history] == [old]
    assert memory.remember(RULE(7), replaces=old).status == "duplicate"


def test_saying_now_what_was_planned_for_later_brings_it_forward(memory):
    memory.remember(RULE(7), replaces=memory.remember(RULE(14)).record_id, valid_from=day(30))
    assert memory.remember(RULE(7)).status == "saved"
    assert held(memory) == held(memory, as_of=day(40)) == [RULE(7)]


@pytest.mark.sqlite_alone
def test_a_bare_undo_leaves_other_projects_and_a_rebuild_alone(memory, home):
    memory.remember(RULE(7))
    memory.remember(RULE(3), scope="project:borealis")
    memory.undo()
    assert texts(memory.records(everywhere=True)) == [RULE(3)]
    memory.close()
    (home / "ledger.db").unlink()
    assert [finding.mend for finding in memory.sync().findings] == ["memvet rebuild"]
    memory.rebuild()
    with pytest.raises(MemvetError, match="nothing to undo"):
        memory.undo()


def test_a_retired_record_was_true_and_a_revoked_one_never_was(memory):
    retired = memory.remember(RULE(7), valid_from=day(-10))
    revoked = memory.remember(RULE(70), valid_from=day(-10))
    memory.retire(retired.record_id)
    memory.revoke(revoked.record_id, reason="A typing slip")
    assert (held(memory), held(memory, as_of=day(-1))) == ([], [RULE(7)])
    assert {hit.status for hit in memory.recall("quote", history=True).hits} == {"archived", "revoked"}
    assert memory.show(revoked.record_id).reason == "A typing slip"


def test_restoring_a_superseded_record_keeps_what_held_in_between(memory):
    first = memory.remember(RULE(14), key="validity", valid_from=day(-100))
    memory.remember(RULE(7), replaces=first.record_id, valid_from=day(-10))
    memory.restore(first.record_id)
    assert [held(memory, as_of=day(n)) for n in (-50, -5, 0)] == [[RULE(14)], [RULE(7)], [RULE(14)]]
    with pytest.raises(MemvetError) as refusal:
        memory.restore(first.record_id)
    assert refusal.value.code == "already_holds"


def test_one_key_is_never_filled_twice_at_one_time(memory):
    first = memory.remember(RULE(14), key="Quote validity", valid_until=day(5))
    taken = memory.remember(RULE(7), key="quote validity")
    assert codes(taken) == ["key_taken"]
    assert f"--replaces {first.record_id}" in taken.problems[0].message
    assert memory.remember(RULE(7), key="quote validity", valid_from=day(6)).status == "saved"
    assert memory.remember(RULE(9), key="quote validity", subject="Tenders").status == "saved"


@pytest.mark.parametrize("way", ["restore", "undo"])
def test_a_record_cannot_come_back_to_a_key_that_was_taken_since(memory, way):
    first = memory.remember(RULE(14), key="validity")
    retired = memory.retire(first.record_id)
    memory.remember(RULE(7), key="validity")
    with pytest.raises(MemvetError):
        getattr(memory, way)(first.record_id if way == "restore" else retired.id)
    assert held(memory) == [RULE(7)]


def test_undo_goes_back_one_write_at_a_time_and_erases_nothing(memory):
    old = memory.remember(RULE(14))
    new = memory.remember(RULE(7), replaces=old.record_id)
    with pytest.raises(MemvetError) as refusal:
        memory.undo(old.receipt.id)
    assert refusal.value.code == "later_changes"
    memory.undo()
    assert held(memory) == [RULE(14)]
    last = memory.undo()
    assert held(memory) == []
    assert memory.show(new.record_id).status == "revoked"
    with pytest.raises(MemvetError, match="nothing to undo"):
        memory.undo()
    memory.undo(last.id)
    assert held(memory) == [RULE(14)]
    memory.undo()
    assert held(memory) == []


def test_on_one_key_the_narrower_scope_wins_and_the_answer_says_so(memory, home):
    wide = memory.remember(RULE(14), key="validity", scope="global")
    memory.remember("Offers lapse after a week", key="validity")
    answer = memory.recall("quote valid")
    assert texts(answer) == ["Offers lapse after a week"]
    assert [(notice.id, notice.reason) for notice in answer.notices] == [(wide.record_id, "overridden")]
    with Memory(home, project="borealis") as other:
        assert held(other) == [RULE(14)]
        other.remember(RULE(10), key="validity", scope="role:sales")
        assert held(other, role="sales") == [RULE(10)]
    assert held(memory, role="sales") == ["Offers lapse after a week"]


def test_a_reader_sees_global_its_project_and_its_role(memory):
    for number, scope in enumerate(["global", "project", "role:Sales", "role:legal", "project:borealis"]):
        memory.remember(RULE(number), scope=scope)
    assert sorted(held(memory)) == [RULE(0), RULE(1)]
    assert sorted(held(memory, role="sales")) == [RULE(0), RULE(1), RULE(2)]
    assert len(memory.records(everywhere=True)) == 5


def test_profile_kinds_default_to_global_and_the_rest_to_the_project(memory):
    scopes = [
        memory.show(memory.remember(f"Some {kind}", kind=kind).record_id).scope for kind in ("goal", "rule")
    ]
    assert scopes == ["global", "project:atlas"]


def test_a_record_saved_in_one_time_zone_holds_in_another(memory, monkeypatch):
    try:
        for number, zones in enumerate([("Etc/GMT-14", "Etc/GMT+12"), ("Etc/GMT+12", "Etc/GMT-14")]):
            monkeypatch.setenv("TZ", zones[0])
            time.tzset()
            saved = memory.remember(RULE(number))
            monkeypatch.setenv("TZ", zones[1])
            time.tzset()
            assert held(memory) == [RULE(number)]
            memory.retire(saved.record_id)
    finally:
        monkeypatch.undo()
        time.tzset()


@pytest.mark.parametrize("written", ["2026-10-01", "2026/10/1", "2026年10月1日"])
def test_dates_are_read_as_people_write_them(memory, written):
    assert memory.show(memory.remember(RULE(7), valid_from=written).record_id).valid_from == "2026-10-01"


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"valid_from": "2026-02-30"}, "bad_date"),
        ({"valid_from": "2026-05-02", "valid_until": "2026-05-01"}, "bad_date"),
        ({"valid_until": "0001-01-01"}, "bad_date"),
        ({"scope": "project:../x"}, "bad_name"),
        ({"scope": "team"}, "bad_scope"),
        ({"kind": "fact"}, "bad_value"),
        ({"tag": "x"}, "unknown_field"),
        ({"body": "x" * 70_000}, "too_large"),
        ({"subject": "x" * 2_001}, "too_long"),
        ({"subject": "nul\0"}, "bad_value"),
        ({"source": [{"type": "relayed", "quote": "q"}] * 9}, "too_many"),
        ({"replaces": "abc"}, "unknown_id"),
    ],
)
def test_bad_input_is_refused_with_its_cause(memory, fields, code):
    assert codes(memory.remember(RULE(7), **fields)) == [code]
    assert memory.records(status="all") == []


def test_a_unique_prefix_stands_for_an_id(memory):
    ids = [memory.remember(f"Fact number {number}").record_id for number in range(7)]
    assert memory.show(ids[0][:9].upper()).id == ids[0]
    shared = next(id[0] for id in ids if sum(other[0] == id[0] for other in ids) > 1)
    with pytest.raises(MemvetError) as refusal:
        memory.retire(shared)
    assert refusal.value.code == "ambiguous_id"


def test_messages_follow_the_locale_or_the_setting(memory, monkeypatch):
    monkeypatch.setenv("LANG", "zh_CN.UTF-8")
    assert "不是有效的日期" in memory.remember(RULE(7), valid_from="soon").problems[0].message
    memory.configure("language", "en")
    assert "is not a date" in memory.remember(RULE(7), valid_from="soon").problems[0].message


def test_the_receipt_warns_of_a_record_that_holds_on_no_day(memory):
    late = memory.remember("The promotion ran", valid_until=day(-9))
    backdated = memory.remember(RULE(7), replaces=memory.remember(RULE(14)).record_id, valid_from=day(-9))
    assert [each.receipt.warnings[0].code for each in (late, backdated)] == ["never_holds"] * 2


@pytest.mark.parametrize("text", ["Quotes are valid for 14 days", "Quotes are valid for 7 days"])
def test_a_replacement_inherits_what_it_leaves_out_but_not_what_it_empties(memory, text):
    old = memory.remember("Quotes are valid for 14 days", kind="rule", key="validity", tags=["sales"])
    new = memory.show(memory.remember(text, replaces=old.record_id, key="", tags="").record_id)
    assert (new.kind, new.key, new.tags, new.supersedes) == ("rule", None, [], old.record_id)
    assert memory.show(old.record_id).key == "validity"


@pytest.mark.parametrize(("waited", "starts"), [(1, 5), (7, 7)])
def test_a_cancelled_replacement_that_is_restored_replaces_again(memory, clock, waited, starts):
    old = memory.remember("Quotes are valid for 14 days").record_id
    new = memory.remember("Quotes are valid for 7 days", replaces=old, valid_from=day(5)).record_id
    memory.retire(new)
    clock.advance(days=waited)
    memory.restore(new)
    assert held(memory, as_of=day(starts - 1)) == ["Quotes are valid for 14 days"]
    assert held(memory, as_of=day(starts)) == ["Quotes are valid for 7 days"]


def test_retiring_and_restoring_keeps_a_planned_replacement(memory):
    old = memory.remember("Quotes are valid for 14 days").record_id
    memory.remember("Quotes are valid for 7 days", replaces=old, valid_from=day(5))
    memory.retire(old)
    memory.restore(old)
    assert held(memory) == ["Quotes are valid for 14 days"]
    assert held(memory, as_of=day(5)) == ["Quotes are valid for 7 days"]


@pytest.mark.parametrize("ended", [True, False])
def test_the_advice_on_a_key_that_another_record_held_works(memory, clock, ended):
    old = memory.remember("Quotes are valid for 14 days", key="validity", valid_from=day(-9)).record_id
    if ended:
        memory.retire(old)
    else:
        memory.remember("Quotes are valid for 9 days", replaces=old, valid_from=day(), key="")
    [problem] = memory.remember("Quotes are valid for 7 days", key="validity", valid_from=day(-3)).problems
    assert f"--from {day()}" in problem.message and "--replaces" not in problem.message
    assert memory.remember("Quotes are valid for 7 days", key="validity", valid_from=day()).status == "saved"


@pytest.mark.parametrize("way", ["remember", "confirm"])
def test_a_candidate_can_hold_after_what_it_would_replace_was_retired(memory, way):
    old, text = memory.remember("Quotes are valid for 14 days").record_id, "Quotes are valid for 7 days"
    card = memory.agent("drafter").propose(text, target=old, source=relayed(text), **WORTHY)
    [waiting] = memory.accept(card.proposal_id, unconfirmed=True).records
    memory.retire(old)
    getattr(memory, way)(text if way == "remember" else waiting)
    assert held(memory) == [text]


def test_an_amendment_keeps_the_body_and_the_dates_that_it_does_not_give(memory):
    fields = {"body": "不含投标", "valid_until": day(9), "review_by": day(4)}
    old = memory.remember("报价有效期 7 天", **fields).record_id
    new = memory.show(memory.remember("报价有效期 7 天", replaces=old, tags=["销售"]).record_id)
    assert {name: getattr(new, name) for name in fields} == fields
    assert not memory.show(memory.remember(new.text, replaces=new.id, valid_until="").record_id).valid_until


def test_a_restored_handoff_runs_out_again(memory, clock):
    old = memory.remember("The migration is half done", kind="handoff").record_id
    clock.advance(days=20)
    assert memory.show(memory.restore(old).records[0]).valid_until == day(34)


def test_restoring_what_lost_its_successor_satisfies_check(memory, clock):
    old = memory.remember("Quotes are valid for 14 days").record_id
    memory.revoke(memory.remember("Quotes are valid for 7 days", replaces=old).record_id)
    clock.advance(days=2)
    assert [finding.code for finding in memory.check()] == ["no_successor"]
    memory.restore(old)
    assert not memory.check()


def test_a_planned_replacement_can_be_postponed(memory):
    old = memory.remember(RULE(14)).record_id
    new = memory.remember(RULE(7), replaces=old, valid_from=day(5)).record_id
    memory.remember(RULE(7), replaces=new, valid_from=day(9))
    assert [held(memory, as_of=day(n)) for n in (0, 8, 9)] == [[RULE(14)], [RULE(14)], [RULE(7)]]


def test_replacing_a_planned_replacement_by_the_current_text_calls_it_off(memory):
    old = memory.remember(RULE(14)).record_id
    memory.remember(RULE(14), replaces=memory.remember(RULE(7), replaces=old, valid_from=day(5)).record_id)
    assert held(memory) == held(memory, as_of=day(9)) == [RULE(14)]


def test_saying_what_a_candidate_says_keeps_the_days_given(memory):
    old = memory.remember(RULE(14)).record_id
    card = memory.agent("drafter").propose(RULE(7), target=old, source=relayed(RULE(7)), **WORTHY)
    memory.accept(card.proposal_id, unconfirmed=True)
    memory.remember(RULE(7), valid_from=day(5))
    assert (held(memory), held(memory, as_of=day(5))) == ([RULE(14)], [RULE(7)])
    assert not memory.records(status="candidate")


def test_repeating_a_lesson_does_not_confirm_it(memory):
    for _ in range(2):
        memory.remember(RULE(7), kind="lesson_candidate", sections={"result": "passed"})
    assert not held(memory)


def test_an_older_handoff_accepted_late_does_not_replace_a_newer_one(memory):
    sections = dict.fromkeys(
        ("goal", "changes", "state", "risks", "read_first", "next_step"), "Move the data"
    )
    fields = {"kind": "handoff", "task": "migration", "sections": sections, **WORTHY}
    said = ("Step one is done", "Step two is done")
    cards = [memory.agent("coder").propose(text, source=relayed(text), **fields) for text in said]
    for card in reversed(cards):
        memory.accept(card.proposal_id)
    assert texts(memory.records()) == ["Step two is done"] and not memory.check()


def test_a_day_lasts_until_its_end_where_daylight_saving_skips_midnight(home, monkeypatch):
    try:
        monkeypatch.setenv("TZ", "CLT4CLST,M9.1.0/0,M4.1.0/0")
        time.tzset()
        with Memory(home, clock=lambda: datetime(2027, 9, 5, 3, 30, tzinfo=UTC)) as memory:
            memory.remember(RULE(7))
            assert held(memory) == [RULE(7)]
    finally:
        monkeypatch.undo()
        time.tzset()
