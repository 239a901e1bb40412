import pytest
from support import codes, day, files_holding, relayed, texts

from memvet import Memory, MemvetError

PROJECT = ("project_fact", "decision", "lesson_candidate", "research_summary", "handoff")


@pytest.mark.parametrize("kind", [*PROJECT, "reflection", "topic", "preference"])
def test_each_example_runs_from_proposal_through_a_rebuild_to_retirement(
    kind, owner, example, propose, home, shop
):
    given = example(kind)
    outcome = propose(kind)
    assert (outcome.status, owner.recall(given["text"]).hits) == ("pending", [])
    id = owner.confirm(outcome.proposal_id).records[0]
    [served] = owner.recall(given["text"]).hits
    assert (served.id, served.sections) == (id, given["sections"])
    assert owner.check() == []

    owner.close()
    for path in home.glob("ledger.db*"):
        path.unlink()
    with Memory(home, cwd=shop) as again:
        again.rebuild()
        assert again.recall(given["text"]).hits == [served]
        assert again.sync().changes == []
        again.retire(id)
        assert again.recall(given["text"]).hits == []
        assert again.recall(given["text"], history=True).hits[0].status == "archived"


@pytest.mark.parametrize("kind", ["reflection", "preference"])
def test_private_kinds_stay_out_of_the_repository(kind, accepted, example, shop):
    accepted(kind, scope="project")
    assert files_holding(shop / ".memvet", example(kind)["text"]) == []


def test_a_bare_project_record_is_refused_with_all_that_it_lacks(owner, example):
    given = {name: example("decision")[name] for name in ("kind", "text", "source", "score", "write_reason")}
    assert codes(owner.agent("codex").propose(**given)) == ["missing_field"] * 4 + ["missing_section"] * 4


def test_what_can_be_derived_is_filled_in(owner, accepted):
    record = owner.show(accepted("project_fact", subject=None, validity=None, revision_or_revocation=None))
    assert (record.owner, record.subject, record.validity) == (
        "ada",
        "quote validity",
        [record.sections["refresh"]],
    )


@pytest.mark.parametrize(
    "value",
    [
        "TODO",
        "tbd.",
        "...",
        "<where it applies>",
        "{{scope}}",
        "TODO: describe where it applies",
        "TBD - ask Ada",
        "待补充：适用范围",
        "FILL_ME_IN",
        "待补充",
        "【待填写】",
        "N/A",
        "<!-- x -->",
        "- In: TBD\n- Out: TBD",
    ],
)
def test_a_placeholder_is_refused(value, propose):
    assert codes(propose("project_fact", sections={"applies": value})) == ["placeholder"]


@pytest.mark.parametrize(
    ("kind", "changed"),
    [
        ("project_fact", {"text": "The linter rejects TODO comments"}),
        ("project_fact", {"text": "Requests should carry an id, and may be retried once"}),
        ("project_fact", {"text": "建议零售价保存在 settings.toml 中"}),
        (
            "project_fact",
            {"sections": {"applies": "Routes like /quotes/<id>", "check": "<https://example.com/a>"}},
        ),
        ("project_fact", {"text": "Let's Encrypt issues the certificates"}),
        ("project_fact", {"text": "The linter warns when a file seems to be binary"}),
        ("project_fact", {"text": "Each webhook is observed once per delivery"}),
        ("handoff", {"sections": {"next_step": "Run `cd web; make; make test`"}}),
        ("project_fact", {"text": "最好成绩保存在 scores 表中"}),
        (
            "handoff",
            {"sections": {"next_step": "Add the footer, then check it.", "goal": "TODO: page numbers"}},
        ),
        ("handoff", {"sections": {"changes": "Wait, retry and backoff helpers were added"}}),
        ("decision", {"sections": {"options": "SQLite (chosen) CSV (rejected)"}}),
        ("decision", {"sections": {"options": "SQLite 或 PostgreSQL"}}),
        ("decision", {"sections": {"options": "| Option | Cost |\n|---|---|\n| A | low |\n| B | high |"}}),
        ("lesson_candidate", {"sections": {"result": "尚未运行"}}),
        ("research_summary", {"sections": {"unknown": "无"}}),
        ("handoff", {"sections": {"risks": "None", "next_step": "1. Upgrade to 2.1 and rerun the export."}}),
    ],
)
def test_a_sound_record_is_not_refused_over_its_wording(kind, changed, propose):
    assert codes(propose(kind, **changed)) == []


@pytest.mark.parametrize(
    ("kind", "changed", "code"),
    [
        ("project_fact", {"text": "It would be nice if quotes lasted 30 days"}, "not_a_fact"),
        ("project_fact", {"text": "建议把报价有效期改为 30 天"}, "not_a_fact"),
        ("project_fact", {"text": "The export crashed, but I saw it only once"}, "not_a_fact"),
        ("project_fact", {"text": "We could switch to MySQL"}, "not_a_fact"),
        ("project_fact", {"text": "The build is probably slow because of Docker"}, "not_a_fact"),
        ("project_fact", {"text": "应该把数据库换成 MySQL"}, "not_a_fact"),
        ("project_fact", {"text": "The build would be faster with a cache"}, "not_a_fact"),
        ("project_fact", {"text": "It might be a DNS problem"}, "not_a_fact"),
        ("project_fact", {"text": "我们打算迁移到 Rust"}, "not_a_fact"),
        ("decision", {"sections": {"options": ["SQLite", "CSV"]}}, "bad_value"),
        ("handoff", {"sections": {"next_step": "写测试；修 lint；部署"}}, "several_next_steps"),
        ("project_fact", {"write_reason": "<which later task needs it>"}, "placeholder"),
        ("research_summary", {"sections": {"findings": f"“{'A copied line. ' * 90}”"}}, "long_copy"),
        (
            "handoff",
            {"sections": {"next_step": "Test it; then ship it; then announce it"}},
            "several_next_steps",
        ),
        ("handoff", {"sections": {"next_step": "先跑测试，然后部署，最后写文档"}}, "several_next_steps"),
        ("handoff", {"sections": {"next_step": "Step 1: test.\nStep 2: ship."}}, "several_next_steps"),
        ("reflection", {"subject": "2026-W60"}, "bad_period"),
        ("decision", {"sections": {"options": "- Use SQLite"}}, "one_option"),
        ("lesson_candidate", {"sections": {"result": "looks fine"}}, "bad_result"),
        (
            "research_summary",
            {"sections": {"findings": "> A copied line of the source.\n" * 50}},
            "long_copy",
        ),
        ("handoff", {"sections": {"next_step": "- Add numbers\n- Ship it"}}, "several_next_steps"),
        ("handoff", {"sections": {"next_step": "1、加页码；2、发布"}}, "several_next_steps"),
        ("handoff", {"sections": {"changes": "Traceback (most recent call last)\n  boom"}}, "not_a_handoff"),
        ("handoff", {"sections": {"state": "I guess the cache is warm"}}, "not_a_handoff"),
        ("handoff", {"sections": {"notes": "More"}}, "unknown_section"),
    ],
)
def test_each_kind_keeps_its_own_rule(kind, changed, code, propose):
    assert codes(propose(kind, **changed)) == [code]


def test_a_lesson_that_passed_is_served_only_after_the_four_confirmations(owner, propose):
    receipt = owner.accept(propose("lesson_candidate").proposal_id)
    [id], [warning] = receipt.records, receipt.warnings
    assert owner.show(id).details["stage"] == "eligible_for_review"
    assert owner.recall("time zone").hits == []
    assert id not in owner.context(task="the export test fails").records
    assert f"memvet confirm {id}" in warning.message
    owner.confirm(id)
    assert id in owner.context(task="the export test fails").records


@pytest.mark.parametrize(
    ("words", "result"),
    [
        ("Passed, after 3 failed runs", "passed"),
        ("It failed before, and now passes", "passed"),
        ("修复前失败，修复后通过", "passed"),
        ("12 passed, 0 failed", "passed"),
        ("1 failed, 2 passed", "failed"),
        ("passed: 0, failed: 3", "failed"),
        ("通过重跑发现仍然失败", "failed"),
        ("It should pass", "not_run"),
    ],
)
def test_a_lessons_result_is_read_as_it_is_meant(words, result, owner, accepted):
    assert owner.show(accepted("lesson_candidate", sections={"result": words})).details["result"] == result


def test_a_reflection_on_a_day_is_about_that_days_week(owner, accepted):
    assert owner.show(accepted("reflection", subject="2021-01-02")).subject == "2020-W53"


@pytest.mark.parametrize("result", ["not_run", "failed: 2 of 9 passed", "未通过"])
def test_a_lesson_is_confirmed_only_once_its_check_has_passed(result, owner, accepted, example):
    id = accepted("lesson_candidate", sections={"result": result})
    with pytest.raises(MemvetError) as refusal:
        owner.confirm(id)
    assert refusal.value.code == "check_not_passed"
    text = example("lesson_candidate")["text"]
    owner.confirm(owner.remember(text, replaces=id, sections={"result": "通过"}).record_id)
    assert texts(owner.recall("time zone")) == [text]


def test_a_decision_keeps_its_rejected_options_through_every_revision(owner, accepted):
    first = accepted("decision")
    revised = {
        "options": "- PostgreSQL: many writers.\n- MySQL: unfamiliar. Rejected.",
        "reasons": "Two machines.",
    }
    second = accepted("decision", text="Quotes are stored in PostgreSQL", target=first, sections=revised)
    owner.remember("Quotes are stored in a hosted PostgreSQL", replaces=second)
    [served] = owner.recall("where are quotes stored").hits
    for kept in (
        "CSV files: readable; no transactions. Rejected.",
        "MySQL: unfamiliar",
        "From earlier versions",
    ):
        assert served.sections["options"].count(kept) == 1
    assert "half-written CSV" in served.sections["reasons"]


def test_a_rejected_option_also_survives_an_edit_of_the_file(owner, accepted, home):
    accepted(
        "decision", sections={"options": "| Option | Cost |\n|---|---|\n| SQLite | low |\n| CSV | high |"}
    )
    [path] = home.glob("memory/projects/shop/*.md")
    path.write_text(path.read_text().replace("| CSV | high |\n", ""))
    owner.sync(accept=True)
    assert owner.records()[0].sections["options"].endswith("| Option | Cost |\n|---|---|\n| CSV | high |")


def test_the_card_shows_the_admission_checklist(owner, propose):
    propose("project_fact")
    owner.remember("Standard quotes are valid for 7 days")
    propose("decision", source=relayed("we chose SQLite"), sections={"context": "Ask kim@example.com"})
    fact, decision = (
        {each.code: each.passed for each in card.changes[0].checklist} for card in owner.inbox()
    )
    assert fact == {
        "verifiable": True,
        "complete": True,
        "privacy": True,
        "conflicts": False,
        "elsewhere": True,
    }
    assert [code for code, passed in decision.items() if not passed] == ["verifiable", "complete", "privacy"]


def test_a_handoff_opens_the_next_conversation_with_the_files_that_changed(owner, example, shop):
    owner.observe("Please write a handoff")
    assert owner.agent("claude-code").propose(**example("handoff")).status == "saved"
    assert "Changed since" not in owner.agent("codex").context().text
    (shop / "NOTES.md").write_text("Rewritten\n")
    opening = owner.agent("codex").context().text
    assert "written by claude-code" in opening
    assert "Add page numbers to the footer." in opening
    assert "Re-read these files before you act: NOTES.md, settings.toml\n" in opening
    assert "Changed since it was written: NOTES.md\n" in opening


def test_a_later_handoff_replaces_its_tasks_last_and_lasts_14_days(owner, accepted, propose, clock):
    waiting = propose("handoff", text="Page numbers are drafted")
    first, other = accepted("handoff"), accepted("handoff", text="Tax rates are half done", task="tax")
    owner.accept(waiting.proposal_id)
    last = accepted("handoff", text="Page numbers are in", valid_until=day(90))
    assert {record.id for record in owner.records()} == {other, last}
    assert owner.show(first).status == "superseded"
    assert owner.context(task="finish the tax work").records == [other]
    assert owner.context(task="check the page numbers").records[0] == last
    assert owner.context(task="rename a column").records == []
    clock.advance(days=14)
    assert last in owner.context().records
    clock.advance(days=1)
    assert owner.context().records == []


def test_an_imported_handoff_runs_out_too(memory, tmp_path):
    (tmp_path / "old.jsonl").write_text(
        f'{{"text": "Half done", "kind": "handoff", "observed_at": "{day(-20)}"}}'
    )
    memory.import_file(tmp_path / "old.jsonl", accept=True)
    assert [record.status for record in memory.records(status="all")] == ["expired"]


@pytest.mark.parametrize("ending", ["retire", "revoke"])
@pytest.mark.parametrize("result", ["passed", "failed"])
def test_restoring_a_lesson_does_not_stand_in_for_its_confirmations(ending, result, owner, accepted):
    id = accepted("lesson_candidate", sections={"result": result})
    getattr(owner, ending)(id)
    owner.restore(id)
    with pytest.raises(MemvetError):
        owner.restore(id)
    assert (owner.show(id).status, owner.recall("time zone").hits) == ("candidate", [])
