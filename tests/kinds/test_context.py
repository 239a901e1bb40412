import pytest
from support import day

from memvet import Memory


@pytest.mark.parametrize(
    ("fields", "matching", "other"),
    [
        ({"read_trigger": ["before changing the build"]}, "speed up the builds", "change the logo"),
        ({"read_trigger": ["修改报价逻辑之前"]}, "调整报价的有效期", "修改登录页面"),
        ({"read_trigger": ["before editing code"]}, "edit some code", "edit the logo"),
        ({"paths": ["src/billing/"]}, "fix src/billing/tax.py", "fix src/auth/billing.py"),
        ({"paths": ["src/billing/**"], "kind": "rule"}, "修改src/billing/tax.py的税率", "tidy the docs"),
        ({"paths": ["**/*.sql"]}, "edit `db/0001 init.sql`", "edit db/seed.py"),
        ({"task": "PDF export", "kind": "rule"}, "finish the pdf export", "CSV export"),
    ],
)
def test_a_narrowed_record_is_served_only_when_it_is_called_for(fields, matching, other, memory):
    id = memory.remember("Ask before you go on", **fields).record_id
    assert memory.context(task=matching).records == [id]
    for left in (memory.context(task=other), memory.context()):
        assert (left.records, left.left_out) == ([], 1)


def test_the_working_directory_counts_as_a_path(owner, home, shop):
    id = owner.remember("Amounts are in cents", paths=["billing"]).record_id
    (shop / "billing").mkdir()
    with Memory(home, cwd=shop / "billing") as inside:
        assert inside.context().records == [id]


def test_an_old_triggered_record_is_found_behind_many_newer_ones(memory):
    id = memory.remember("Warm the cache first", read_trigger=["deploying"]).record_id
    for number in range(30):
        memory.remember(f"Note number {number}")
    assert memory.context(task="deploy it", budget=400).records[0] == id


def test_a_long_profile_crowds_out_neither_rules_nor_the_handoff(owner, accepted):
    rule, handoff = owner.remember("Never quote in dollars", kind="rule").record_id, accepted("handoff")
    for number in range(40):
        owner.remember(f"I have a taste, which is number {number}", kind="preference")
    for budget in (200, 450, 900, 1500, 2000):
        context = owner.context(budget=budget)
        assert len(context.text) <= budget
        assert f"{42 - len(context.records)} more" in context.text
    assert context.records[-2:] == [rule, handoff]
    assert "Add page numbers to the footer." in context.text


def test_a_small_budget_holds_both_the_profile_and_the_rule_that_the_task_touches(memory):
    rule = memory.remember("Never deploy on a Friday", kind="rule").record_id
    for number in range(25):
        memory.remember(f"I have taste number {number}", kind="preference")
        memory.remember(f"Shelf {number} stays locked", kind="rule")
    context = memory.context(task="deploy the shop", budget=500)
    assert rule in context.records
    assert "I have taste" in context.text


def test_only_what_recall_could_give_is_counted_as_more(owner, accepted, shop):
    accepted("project_fact", read_trigger=["always"])
    (shop / "settings.toml").write_text("quote_days = 7\n")
    owner.remember("Prices rise by a tenth", valid_from=day(5))
    assert owner.context().left_out == 0


def test_a_budget_too_small_for_the_frame_gives_no_text(memory):
    memory.remember("Never quote in dollars", kind="rule")
    context = memory.context(budget=50)
    assert (context.text, context.left_out) == ("", 1)
