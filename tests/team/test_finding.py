"""Keywords and records that rest on records, in a team's project."""

import json

import pytest
from support import git, texts
from teams import Member

pytestmark = pytest.mark.parametrize("running", ["postgresql"], indirect=True)
RATE = "The day rate is 800 euros"


@pytest.fixture
def memory(team, tmp_path):
    ada = Member("ada", tmp_path, team, "en")
    ada.connect("reviewer")
    with ada.memory:
        yield ada.memory


def test_an_agent_adds_keywords_to_the_teams_records_and_sends_no_name(memory):
    shared, own = memory.remember(RATE).record_id, memory.remember("I like tea", kind="preference").record_id
    memory.remember("Ann Lee is my dentist", kind="person", subject="Ann Lee")
    agent = memory.agent("drafter")
    assert set(agent.add_keywords().lacking) == {shared, own}
    assert agent.add_keywords({shared: ["charge", "Ann Lee"], own: ["beverage"]}).left == 0
    memory.accept_all()
    assert [each.keywords for each in memory.recall("charge").hits] == [["charge"]]
    assert texts(memory.recall("beverage", everywhere=True)) == ["I like tea"]


def test_what_rests_on_a_teams_revoked_record_is_withheld(memory):
    rate = memory.remember(RATE).record_id
    quote = memory.remember("Orion is quoted 8,000", source=[{"type": "record", "record_id": rate}]).record_id
    assert [each.code for each in memory.revoke(rate).warnings] == ["dependent_withheld"]
    answer = memory.recall("Orion")
    assert (answer.hits, [each.id for each in answer.notices]) == ([], [quote])
    assert [each.id for each in memory.stale()] == [quote]
    assert [each.id for each in memory.check() if each.code == "stale"] == [quote]


def test_a_teams_record_is_cautioned_from_the_members_own_clone(team, tmp_path):
    ada = Member("ada", tmp_path, team)
    ada.connect("reviewer")
    (ada.clone / "prices.py").write_text("RATE = 3\n")
    git(ada.clone, "add", ".")
    git(ada.clone, "commit", "-m", "Prices")
    id = json.loads(ada.run("remember", "Discounts are computed in `prices.py`", "--json").stdout)[
        "record_id"
    ]
    git(ada.clone, "mv", "prices.py", "billing.py")
    git(ada.clone, "commit", "-m", "Move")
    assert "renamed to `billing.py`" in ada.hook("SessionStart")
    assert "renamed to `billing.py`" in ada.run("recall", "discounts").stdout
    with ada.memory:
        assert [each.id for each in ada.memory.check() if each.code == "drift"] == [id]
