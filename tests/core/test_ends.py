"""Records that speak of time. Today is Wednesday, 14 October 2026."""

from datetime import UTC, datetime

import pytest
from support import WORTHY, relayed, texts

from memvet import Memory

pytestmark = pytest.mark.sqlite_alone


@pytest.fixture
def clock():
    return lambda: datetime(2026, 10, 14, 12).astimezone(UTC)


@pytest.mark.parametrize(
    ("text", "last_day"),
    [
        ("Deploys are frozen until the end of next week", "2026-10-25"),
        ("No releases this week", "2026-10-18"),
        ("The office is closed this month", "2026-10-31"),
        ("Use the backup runner until Friday", "2026-10-16"),
        ("Shipping is free through the end of the month", "2026-10-31"),
        ("Keep the old endpoint until next month", "2026-10-31"),
        ("Reviews go to Dana for the next two weeks", "2026-10-28"),
        ("The discount runs until 3 November", "2026-11-03"),
        ("这个月底之前报价都打九五折", "2026-10-31"),
        ("月底之前不接新客户", "2026-10-31"),
        ("这周我休假，别排会", "2026-10-18"),
        ("优惠到年底为止", "2026-12-31"),
        ("接下来三天用备用服务器", "2026-10-17"),
        ("Don't upgrade React until March", "2027-02-28"),
        ("Work from home for the rest of the year", "2026-12-31"),
        ("I'm on vacation next week", "2026-10-25"),
        ("The offer expires at the end of the month", "2026-10-31"),
        ("周五之前不要发版", "2026-10-16"),
        ("Use the mirror for the next fortnight", "2026-10-28"),
        ("到下个月15号为止都免运费", "2026-11-15"),
        ("这周不发版了", "2026-10-18"),
        ("The shop is open Monday through Friday", None),
        ("The dashboard shows bookings for the next 7 days", None),
        ("The default filter is this week", None),
        ("We chose Postgres this week", None),
        ("The dashboard shows this month", None),
        ("报表默认显示本月", None),
        ("We switch to pnpm next week", None),
        ("The tax return for this year goes to Dana", None),
        ("这周决定改用 pnpm", None),
        ("看板显示未来7天的订单", None),
        ("Quotes are valid for 14 days", None),
        ("We moved to pnpm this week", None),
        ("From this week we use pnpm", None),
        ("Send the report by the end of this month", None),
        ("This month's theme is testing", None),
        ("We use pnpm. The registry is down this week", None),
        ("Today the API speaks version 2", None),
        ("发票在月底前开出", None),
        ("每月月底之前都要对账", None),
        ("月底之前下的订单不退款", None),
        ("这周开始改用 pnpm", None),
    ],
)
def test_an_end_in_the_words_is_fixed_when_the_record_is_saved(memory, text, last_day):
    saved = memory.remember(text)
    assert memory.show(saved.record_id).valid_until == last_day
    told = [each.message for each in saved.receipt.warnings if each.code == "ends"]
    assert [last_day in each for each in told] == ([True] if last_day else [])


def test_it_is_served_until_then_and_the_owner_can_lift_the_end(memory):
    id = memory.remember("No releases this week").record_id
    assert texts(memory.recall("releases", as_of="2026-10-18"))
    assert not texts(memory.recall("releases", as_of="2026-10-19"))
    memory.remember("No releases this week", replaces=id, valid_until="")
    assert texts(memory.recall("releases", as_of="2026-10-19"))


def test_a_card_has_the_end_of_the_day_it_was_proposed(memory, home):
    text = "No releases until the end of next week"
    card = memory.agent("drafter").propose(text, source=relayed(text), **WORTHY).proposal_id
    with Memory(home, "atlas", clock=lambda: datetime(2026, 10, 21, 12, tzinfo=UTC)) as later:
        assert later.inbox()[0].changes[0].draft.valid_until == "2026-10-25"
        assert later.show(later.accept(card).records[0]).valid_until == "2026-10-25"


@pytest.mark.parametrize(
    ("drafted", "edited", "last_day"),
    [
        ("No releases this week", "No releases on Fridays", None),
        ("No releases this week", "No releases this month", "2026-10-31"),
        ("No deploys", "No deploys this week", "2026-10-18"),
    ],
)
def test_a_card_that_is_edited_ends_as_its_new_words_say(memory, drafted, edited, last_day):
    card = memory.agent("drafter").propose(drafted, asked=True).proposal_id
    assert memory.show(memory.accept(card, text=edited).records[0]).valid_until == last_day


@pytest.mark.parametrize(
    ("text", "dated"), [("The demo is tomorrow", True), ("下个月换办公室", True), ("We use pnpm", False)]
)
def test_a_served_record_that_speaks_of_time_shows_its_day(memory, text, dated):
    memory.remember(text)
    assert ("said 2026-10-14" in memory.context().text) == dated
