import shlex

import pytest
from support import command, day


def found(memory):
    return [(finding.code, finding.warning) for finding in memory.check()]


def test_each_finding_names_a_command_that_clears_it(owner, accepted, shop):
    accepted("project_fact")
    (shop / "settings.toml").write_text("quote_days = 7\n")
    owner.remember("The office is closed", valid_from=day(-9), valid_until=day(-2))
    owner.remember("Invoices go to finance", review_by=day(-1))
    owner.remember("Deploys happen on Monday")
    owner.remember("Deploys happen on Friday")
    owner.revoke(owner.remember("Logo is red", replaces=owner.remember("Logo is blue").record_id).record_id)
    owner.remember("See [the guide](docs/gone.md) and [the notes](NOTES.md)")
    before = owner.records(status="all"), owner.log()
    findings = owner.check()
    assert (owner.records(status="all"), owner.log()) == before
    assert sorted(found(owner)) == [
        ("dangling_link", True),
        ("expired", True),
        ("no_successor", True),
        ("open_conflict", True),
        ("review_due", False),
        ("stale", False),
    ]
    for finding in findings:
        _, verb, id = shlex.split(finding.mend.split(" | ")[-1 if finding.code != "expired" else 0])
        getattr(owner, verb)(id)
    assert owner.check() == []


def test_a_conflict_is_open_on_its_card_and_settled_by_keeping_both(owner, propose):
    owner.remember("Standard quotes are valid for 7 days")
    card = propose("project_fact").proposal_id
    assert found(owner) == [("open_conflict", True)]
    owner.accept(card)
    assert owner.check() == []


@pytest.fixture
def in_ci(shop, tmp_path):
    """`check` with the committed folder and a home of its own."""
    return lambda: command(
        "check", cwd=shop, env={"MEMVET_HOME": str(tmp_path / "ci"), "HOME": str(tmp_path)}
    )


def test_in_ci_a_sound_folder_passes_and_a_stale_source_fails(accepted, in_ci, shop):
    id = accepted("project_fact")
    done = in_ci()
    assert (done.returncode, done.stdout) == (0, "All is well.\n")
    (shop / "settings.toml").write_text("quote_days = 7\n")
    done = in_ci()
    assert done.returncode == 1
    assert f"memvet retire {id}" in done.stdout


def test_in_ci_a_lost_successor_fails(owner, in_ci, shop):
    red = owner.remember("Logo is red", replaces=owner.remember("Logo is blue").record_id).record_id
    assert in_ci().returncode == 0
    next(shop.glob(f".memvet/records/*{red}.md")).unlink()
    done = in_ci()
    assert (done.returncode, "nothing holds in its place" in done.stdout) == (1, True)


def test_in_ci_two_branches_that_filled_one_key_fail(owner, in_ci, shop):
    owner.remember("Logo is blue", key="logo")
    (shop / ".memvet/records/merged.md").write_text("---\nid: abcdef123456\nkey: logo\n---\nLogo is red\n")
    done = in_ci()
    assert (done.returncode, "same key" in done.stdout) == (1, True)


def test_a_lost_ledger_is_one_finding_and_leaves_the_profile_as_it_is(memory, home):
    memory.remember("I prefer green tea", kind="preference")
    before = (home / "memory/profile.md").read_text()
    memory.close()
    for path in home.glob("ledger.db*"):
        path.unlink()
    assert [(finding.code, finding.mend) for finding in memory.check()] == [("ledger_lost", "memvet rebuild")]
    memory.rebuild()
    assert ((home / "memory/profile.md").read_text(), memory.check()) == (before, [])
