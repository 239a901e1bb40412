from pathlib import Path

import pytest
from support import FAKE_KEY, WORTHY, codes, files_holding, relayed, texts

from memvet import Memory, MemvetError

CLAIM = "Releases go out on Tuesdays"


@pytest.fixture
def agent(memory):
    return memory.agent("drafter")


def from_file(quote, path="policy.md"):
    return [{"type": "file", "path": str(path), "quote": quote}]


def said(quote):
    return [{"type": "message", "quote": quote}]


def test_a_refusal_lists_every_problem_and_stores_none_of_the_content(agent, home):
    outcome = agent.propose(
        "Zanzibar ships first", scope="project:other", valid_from="soon", source=said("never said")
    )
    assert sorted(codes(outcome)) == [
        "bad_date",
        "missing_reason",
        "missing_score",
        "quote_not_found",
        "scope_not_allowed",
    ]
    assert files_holding(home, "zanzibar") == []


@pytest.mark.parametrize(
    ("score", "problem"),
    [
        (7, None),
        (6.9, "low_score"),
        (11, "bad_value"),
        (float("nan"), "bad_value"),
        (True, "bad_value"),
        (
            {
                "importance": 10,
                "relevance": 10,
                "credibility": 10,
                "novelty": 0,
                "granularity": 0,
                "timeliness": 0,
            },
            None,
        ),
        (
            {
                "importance": 0,
                "relevance": 9,
                "credibility": 10,
                "novelty": 10,
                "granularity": 10,
                "timeliness": 10,
            },
            "low_score",
        ),
        ({"importance": 10}, "bad_value"),
    ],
)
def test_the_score_is_one_number_or_six_weighted_ones(agent, score, problem):
    outcome = agent.propose(CLAIM, source=relayed(CLAIM), **WORTHY | {"score": score})
    assert codes(outcome) == ([problem] if problem else [])


def test_the_threshold_is_a_setting(memory, agent):
    memory.configure("min_score", "9")
    assert codes(agent.propose(CLAIM, source=relayed(CLAIM), **WORTHY)) == ["low_score"]


@pytest.mark.parametrize(
    "reason",
    [
        *("", "...", "Important", "might be useful later", "N/A", "很重要", "以后可能有用", CLAIM),
        *("The user mentioned it several times", "It comes up often", "用户多次提到"),
    ],
)
def test_a_reason_that_says_nothing_is_refused(agent, reason):
    assert codes(agent.propose(CLAIM, source=relayed(CLAIM), score=9, write_reason=reason)) == [
        "missing_reason"
    ]


@pytest.mark.parametrize(
    ("source", "problem"),
    [
        (None, "missing_evidence"),
        ([{"type": "relayed", "quote": CLAIM, "basis": "agent_inference"}], "inference_only"),
        ([{"type": "owner"}], "bad_evidence"),
        ([{"type": "message"}], "bad_evidence"),
        ([{"type": "record", "record_id": "abcdef"}], "unknown_id"),
        (said("on"), "quote_too_short"),
        (said("Releases go out on Mondays"), "quote_not_found"),
        (from_file("valid for 7"), "quote_not_found"),
        (from_file("七天内有效"), "quote_not_found"),
        (from_file(CLAIM, "missing.md"), "unreadable_file"),
        (from_file(CLAIM, "../outside.md"), "path_not_allowed"),
        (from_file(CLAIM, "link.md"), "path_not_allowed"),
    ],
)
def test_evidence_that_does_not_check_out_is_refused(memory, agent, source, problem):
    memory.observe(CLAIM)
    Path("policy.md").write_text("Quotes are valid for 70 days. 报价十七天内有效。", encoding="utf-8")
    Path("../outside.md").write_text(CLAIM)
    Path("link.md").symlink_to("../outside.md")
    assert codes(agent.propose(CLAIM, source=source, **WORTHY)) == [problem]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
def test_a_quote_is_found_however_the_file_is_saved_and_wrapped(memory, agent, encoding):
    Path("policy.md").write_bytes(
        "# 政策\r\n\r\n标准报价的\r\n有效期是７天，over  two\r\nlines。\r\n".encode(encoding)
    )
    agent.propose("报价有效期7天", source=from_file("报价的有效期是7天,over two lines"), **WORTHY)
    (evidence,) = memory.inbox()[0].changes[0].source
    assert (evidence.line, evidence.verified, evidence.basis) == (3, True, "document")


def test_the_owner_can_allow_a_path_outside_the_project(memory, agent, tmp_path):
    (notes := tmp_path / "notes").mkdir()
    (notes / "policy.md").write_text(CLAIM)
    memory.allow(notes)
    assert agent.propose(CLAIM, source=from_file(CLAIM, notes / "policy.md"), **WORTHY).status == "pending"


def test_a_source_past_the_limit_is_refused_unread(agent):
    with Path("policy.md").open("wb") as file:
        file.truncate(11 * 2**20)
    assert "10 MB" in agent.propose(CLAIM, source=from_file(CLAIM), **WORTHY).problems[0].message


@pytest.mark.parametrize("type", ["command", "url", "attachment", "relayed"])
def test_what_cannot_be_checked_is_kept_and_labelled_whatever_the_agent_claims(memory, agent, type):
    card = agent.propose(CLAIM, source=[{"type": type, "quote": CLAIM, "verified": True}], **WORTHY)
    memory.accept(card.proposal_id)
    assert memory.recall("releases").hits[0].source[0].verified is False
    assert "unverified" in memory.context().text


@pytest.mark.parametrize("field", ["status", "accepted_by", "id", "supersedes", "details"])
def test_an_agent_cannot_set_what_memvet_keeps(agent, field):
    assert codes(agent.propose(CLAIM, source=relayed(CLAIM), **WORTHY, **{field: "active"})) == [
        "unknown_field"
    ]


def test_another_projects_records_and_messages_look_the_same_as_none(agent, home):
    with Memory(home, project="borealis") as other:
        theirs = other.remember(CLAIM).record_id
        other.observe(CLAIM)
    assert codes(agent.propose(CLAIM, source=[{"type": "record", "record_id": theirs}], **WORTHY)) == [
        "unknown_id"
    ]
    assert codes(agent.propose(action="retire", target=theirs, source=relayed(CLAIM), **WORTHY)) == [
        "unknown_id"
    ]
    assert codes(agent.propose(CLAIM, source=said(CLAIM), **WORTHY)) == ["quote_not_found"]
    with pytest.raises(MemvetError, match="Nothing has the id"):
        agent.explain(theirs)


def test_a_message_is_kept_30_days_unless_it_is_cited(memory, agent, clock):
    memory.observe(CLAIM)
    memory.observe("Hotfixes go out on any day")
    card = agent.propose(CLAIM, source=said(CLAIM), **WORTHY)
    clock.advance(days=31)
    memory.observe("Good morning")
    assert codes(agent.propose("Any day", source=said("Hotfixes go out on any day"), **WORTHY)) == [
        "quote_not_found"
    ]
    assert memory.accept(card.proposal_id).records


def test_a_captured_secret_is_masked_and_capture_can_be_switched_off(memory, home):
    assert memory.observe(f"Deploy with {FAKE_KEY} today").text == "Deploy with [secret] today"
    memory.configure("capture", "off")
    assert memory.observe("Remember that Zanzibar ships first").cue == "request"
    assert files_holding(home, FAKE_KEY) == files_holding(home, "zanzibar") == []


def test_what_waits_or_was_rejected_makes_no_new_card_unless_the_owner_asks(memory, agent):
    first = agent.propose(CLAIM, source=relayed(CLAIM), **WORTHY)
    again = memory.agent("other").propose(CLAIM.lower(), source=relayed(CLAIM), **WORTHY)
    assert (again.status, again.proposal_id) == ("duplicate", first.proposal_id)
    memory.reject(first.proposal_id, reason="Not settled")
    assert agent.propose(CLAIM, source=relayed(CLAIM), **WORTHY).status == "duplicate"
    assert memory.inbox() == []
    memory.observe(f"Remember that {CLAIM}")
    assert agent.propose(CLAIM, source=said(CLAIM)).status == "saved"


def test_a_repeated_request_id_returns_the_first_answer(memory, agent):
    memory.observe(f"Remember: {CLAIM}")
    first = agent.propose(CLAIM, source=said(CLAIM), request_id="r1")
    assert first.status == "saved"
    assert agent.propose("Something else", request_id="r1") == first


def test_an_agent_has_at_most_50_open_cards_in_a_project(memory, agent):
    outcomes = [agent.propose(f"Fact {number}", source=relayed(CLAIM), **WORTHY) for number in range(51)]
    assert [each.status for each in outcomes] == ["pending"] * 50 + ["refused"]
    assert codes(outcomes[-1]) == ["too_many_cards"]
    assert memory.agent("other").propose("Fact 50", source=relayed(CLAIM), **WORTHY).status == "pending"


def test_personal_identifiers_are_flagged_on_the_card(memory, agent):
    agent.propose("Invoices go to mei.lin@corp-mail.com", source=relayed("send invoices there"), **WORTHY)
    assert memory.inbox()[0].changes[0].flags == ["personal_identifier"]


def test_a_record_is_stale_only_when_none_of_its_files_holds_its_quote(memory):
    for name in "ab":
        Path(name).write_text(CLAIM)
    saved = memory.remember(CLAIM, source=from_file(CLAIM, "a") + from_file(CLAIM, "b"))
    Path("a").unlink()
    Path("b").write_text(f"A new first line\n{CLAIM}")
    assert texts(memory.recall("releases")) == [CLAIM]
    Path("b").write_text("Releases go out on Mondays")
    assert texts(memory.recall("releases")) == []
    assert CLAIM not in memory.context().text
    assert [(finding.code, finding.id) for finding in memory.check()] == [("stale", saved.record_id)]
    memory.confirm(saved.record_id)
    assert texts(memory.recall("releases")) == [CLAIM]


def test_stale_records_do_not_crowd_out_the_fresh_one_behind_them(memory):
    Path("policy.md").write_text(CLAIM)
    for number in range(12):
        memory.remember(f"Release release {number}", source="policy.md", quote=CLAIM)
    memory.remember("The changelog is written by hand before each release goes out to customers")
    Path("policy.md").unlink()
    assert len(memory.recall("release", limit=1).hits) == 1


@pytest.mark.parametrize("who", ["owner", "owner with a file", "agent"])
def test_saying_a_stale_record_again_gives_it_a_new_source(memory, agent, who):
    Path("old.md").write_text(CLAIM)
    memory.remember(CLAIM, source="old.md", quote=CLAIM)
    Path("old.md").rename("policy.md")
    if who == "agent":
        memory.accept(agent.propose(CLAIM, source=from_file(CLAIM), **WORTHY).proposal_id)
    else:
        assert memory.remember(CLAIM, source=from_file(CLAIM) if "file" in who else None).status == "saved"
    assert (texts(memory.recall("releases")), memory.stale()) == ([CLAIM], [])


def test_what_the_owner_reworded_is_not_put_to_them_again(memory, agent):
    memory.accept(
        agent.propose(CLAIM, source=relayed(CLAIM), **WORTHY).proposal_id, text="We ship on Tuesdays"
    )
    assert agent.propose(CLAIM, source=relayed(CLAIM), **WORTHY).status == "duplicate"


def test_an_agent_can_turn_its_conflicting_proposal_into_a_replacement(memory, agent):
    memory.remember("Releases go out on Mondays")
    (old,) = agent.propose(CLAIM, source=relayed(CLAIM), **WORTHY).related
    agent.propose(CLAIM, target=old.id, source=relayed(CLAIM), **WORTHY)
    (card,) = memory.inbox()
    memory.accept(card.id)
    assert texts(memory.records()) == [CLAIM]


def test_a_file_that_holds_the_text_needs_no_quote_from_the_owner(memory):
    Path("policy.md").write_text(CLAIM)
    memory.remember(CLAIM, source="policy.md")
    Path("policy.md").write_text("Releases go out on Mondays")
    assert texts(memory.stale()) == [CLAIM]


def test_a_secret_is_refused_as_a_name_too(memory, home):
    assert memory.remember(CLAIM, sections={FAKE_KEY: "x"}).status == "refused"
    assert memory.remember(CLAIM, scope=f"project:{FAKE_KEY}").status == "refused"
    assert files_holding(home, FAKE_KEY) == []


def test_paths_are_kept_relative_to_the_projects_root(memory, agent):
    given = [str(Path.cwd() / "src" / "api.py"), "./docs/", "src\\api.py", "tests/**"]
    memory.accept(agent.propose(CLAIM, paths=given, source=relayed(CLAIM), **WORTHY).proposal_id)
    assert memory.records()[0].paths == ["src/api.py", "docs/", "tests/**"]


def test_a_text_of_invisible_characters_is_empty(memory):
    assert codes(memory.remember("\u200b \ufeff")) == ["missing_text"]


def test_saving_the_owners_own_words_withdraws_the_agents_rewording_and_nothing_else(memory, agent):
    message = "Deploys are slow. Remember that I hate emojis in code"
    memory.observe(message)
    for text in ("The user hates emojis in code", "Deploys are slow"):
        assert agent.propose(text, source=said(message), **WORTHY).status == "pending"
    assert agent.propose("I hate emojis in code", source=said("I hate emojis in code")).status == "saved"
    assert [change.text for card in memory.inbox() for change in card.changes] == ["Deploys are slow"]


@pytest.mark.parametrize("clause", ["proposals in this project stay under 5 pages", "这个项目的方案用横版"])
@pytest.mark.parametrize(("scope", "status"), [("project", "saved"), ("global", "pending")])
def test_what_is_said_of_this_project_is_not_saved_for_all_without_a_card(
    memory, agent, clause, scope, status
):
    memory.observe(f"Remember that {clause}" if clause.isascii() else f"记住，{clause}")
    assert agent.propose(clause, kind="preference", scope=scope, source=said(clause)).status == status
