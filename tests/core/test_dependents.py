"""Records that rest on records."""

from pathlib import Path

import pytest
from doors import DOORS, opened
from support import WORTHY, day, relayed, texts

RATE, QUOTE, TOTAL = (
    "The day rate is 800",
    "Orion is quoted 8,000 for ten days",
    "Orion's invoice is 9,600 with tax",
)


def cites(*ids):
    return [{"type": "record", "record_id": id} for id in ids]


@pytest.fixture
def chain(memory):
    rate = memory.remember(RATE).record_id
    quote = memory.remember(QUOTE, source=cites(rate)).record_id
    return rate, quote, memory.remember(TOTAL, source=cites(quote)).record_id


ENDINGS = {
    "revoked": lambda memory, id: memory.revoke(id),
    "replaced": lambda memory, id: memory.remember("The day rate is 900", replaces=id),
    "forgotten": lambda memory, id: memory.forget(id),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_what_rests_on_an_ended_record_is_withheld_all_along_the_chain(memory, chain, ending):
    rate, quote, total = chain
    ENDINGS[ending](memory, rate)
    answer = memory.recall("Orion")
    notices = {each.id: each.message for each in answer.notices if each.reason == "stale"}
    assert answer.hits == [] and set(notices) == {quote, total}
    assert ending in notices[quote] and quote in notices[total]
    assert "Orion" not in memory.context().text + "".join(notices.values())
    assert {each.id for each in memory.check() if each.code == "stale"} == {quote, total}
    assert {each.id for each in memory.stale()} == {quote, total}
    assert ending in memory.show(quote).why_stale

    memory.confirm(quote)
    assert set(texts(memory.recall("Orion"))) == {QUOTE, TOTAL}


@pytest.mark.sqlite_alone
@pytest.mark.parametrize("name", DOORS)
def test_every_door_withholds_it(memory, name):
    with opened(name, "atlas") as door:
        rate = door.remember(RATE)["record_id"]
        quote = door.accept(door.propose(text=QUOTE, source=cites(rate), **WORTHY)["proposal_id"])["records"][
            0
        ]
        assert [each["id"] for each in door.explain(rate)["dependents"]] == [quote]
        memory.revoke(rate)
        answer = door.recall("Orion")
    assert answer["hits"] == [] and [each["id"] for each in answer["notices"]] == [quote]


def test_a_changed_file_withholds_what_rests_on_its_record(memory):
    Path("rates.md").write_text(RATE)
    rate = memory.remember(RATE, source="rates.md").record_id
    memory.remember(QUOTE, source=cites(rate))
    Path("rates.md").write_text("The day rate is 900")
    assert texts(memory.recall("Orion")) == []
    Path("rates.md").write_text(RATE)
    assert texts(memory.recall("Orion")) == [QUOTE]


def test_the_receipt_names_what_is_now_withheld_and_undo_brings_it_back(memory, chain):
    rate, quote, total = chain
    assert [each.id for each in memory.show(rate).dependents] == [quote, total]
    receipt = memory.revoke(rate)
    assert [each.message[:12] for each in receipt.warnings] == [quote, total]
    assert memory.undo(receipt).warnings == []
    assert len(memory.recall("Orion").hits) == 2


def test_a_card_shows_what_rests_on_its_target(memory, chain):
    rate, quote, total = chain
    memory.agent("drafter").propose(
        "The day rate is 900", target=rate, source=relayed("it is 900 now"), **WORTHY
    )
    assert memory.inbox()[0].changes[0].dependents == {quote: QUOTE, total: TOTAL}


def test_one_piece_of_evidence_that_stands_is_enough(memory):
    rate, days = (memory.remember(text).record_id for text in (RATE, "The audit takes ten days"))
    memory.remember(QUOTE, source=cites(rate, days))
    assert memory.revoke(rate).warnings == []
    assert texts(memory.recall("Orion")) == [QUOTE]
    memory.revoke(days)
    assert texts(memory.recall("Orion")) == []


def test_a_finished_record_or_a_version_that_says_the_same_still_backs_it(memory, chain):
    rate, quote, total = chain
    tagged = memory.remember(RATE, replaces=rate, tags=["money"]).record_id
    assert len(memory.recall("Orion").hits) == 2
    assert [each.id for each in memory.show(tagged).dependents] == [quote, total]
    memory.retire(tagged)
    assert len(memory.recall("Orion").hits) == 2
    assert len(memory.revoke(tagged).warnings) == 2


def test_a_replacement_withholds_it_only_from_its_own_first_day(memory, chain):
    memory.remember("The day rate is 900", replaces=chain[0], valid_from=day(5))
    assert len(memory.recall("Orion").hits) == 2
    assert memory.recall("Orion", as_of=day(5)).hits == []


def test_a_record_may_cite_the_one_that_it_replaces(memory):
    rate = memory.remember(RATE).record_id
    net = memory.remember("The day rate is 800 before tax", replaces=rate, source=cites(rate)).record_id
    assert texts(memory.recall("day rate")) == ["The day rate is 800 before tax"]
    memory.remember("The day rate is 800 before tax", replaces=net, tags=["money"])
    assert texts(memory.recall("day rate")) == ["The day rate is 800 before tax"]


def test_records_that_rest_only_on_each_other_are_withheld(memory):
    ids = ("a00000000001", "a00000000002")
    lines = (
        f'{{"id": "{id}", "text": "{text}", "source": [{{"type": "record", "record_id": "{other}"}}]}}\n'
        for id, other, text in zip(ids, reversed(ids), (QUOTE, TOTAL), strict=True)
    )
    Path("ring.jsonl").write_text("".join(lines))
    memory.import_file("ring.jsonl", accept=True)
    assert {each.id for each in memory.recall("Orion").notices} == set(ids)
    assert [each.id for each in memory.show(ids[0]).dependents] == [ids[1]]
