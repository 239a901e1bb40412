import pytest
from support import texts
from teams import Member

pytestmark = pytest.mark.parametrize("running", ["sqlite"], indirect=True)


def test_what_a_member_learns_is_served_to_them_and_stays_on_their_machine(team, tmp_path):
    ada = Member("ada", tmp_path, team)
    ada.connect("reviewer")
    with ada.memory as memory:
        memory.remember("Never edit the generated fixtures", kind="rule")
        for text in ("we use pnpm, not npm", "Never edit the generated fixtures!"):
            memory.observe(text)
        learned = memory.learn()
        assert texts(learned.candidates) == ["we use pnpm, not npm"]
        memory.accept(learned.proposal_id)
        assert texts(memory.recall("pnpm")) == ["we use pnpm, not npm"]
    assert "pnpm" not in str(team.stored())
