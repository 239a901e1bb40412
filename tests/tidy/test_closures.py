"""Which projects have closed, and which entries end with them."""

import pytest
from tidy.wordings import actions, only

from memvet import Memory


@pytest.mark.parametrize(
    ("index", "name", "source"),
    [
        ("- Atlas budget is capped at $5,000", "a.md", "The Atlas project was closed on 2026-02-01."),
        (
            "- For the Atlas project, never use external APIs",
            "a.md",
            "---\nproject: Atlas\nstatus: closed\n---\nAll work was delivered.",
        ),
        (
            "- No weekend deploys (Atlas)",
            "a.md",
            "# Project Atlas\n\nStatus: Completed (2026-02-01)\n\nNo weekend deploys.",
        ),
        (
            "## Atlas\n- Budget is capped at $5,000",
            "projects.md",
            "| Project | Status |\n|--|--|\n| Atlas | Closed |\n| Borealis | Active |",
        ),
        (
            "- Atlas: replies within 2 hours",
            "a.md",
            "# Atlas close-out\n\nThe project ended on 1 February 2026.",
        ),
        ("- Acme wants no discounts above 5%", "a.md", "Our Acme engagement wrapped up in January 2026."),
        ("- Spring sale: discounts stop at 20%", "a.md", "# Spring sale\n\nStatus: ended on 2026-02-01"),
        ("- Atlas migration: freeze the schema", "a.md", "Atlas closed on 2026-02-01."),
        ("- The spring campaign has a budget of $2,000", "a.md", "The spring campaign has ended."),
        ("- Project A allows 3 revisions", "a.md", "Project A is finished; its limits no longer apply."),
        (
            "- Blue Heron proposals stay under 5 pages",
            "projects/blue-heron.md",
            "# Blue Heron\n\nStatus: closed\nClosed on: 2026-02-01",
        ),
        ("- 星河项目预算不超过 5 万元", "a.md", "# 星河项目结项报告\n\n本项目已于2026年2月1日结项。"),
        (
            "- 星河：禁止使用外部接口",
            "a.md",
            "| 项目 | 状态 |\n|--|--|\n| 星河 | 已结束 |\n| 远山 | 进行中 |",
        ),
        ("## 星河项目\n- 预算不超过 5 万元", "星河项目.md", "状态：已结项\n\n资料已归档。"),
        ("- A 项目最多修改 3 次", "a.md", "2026年2月1日，A 项目已验收并关闭。"),
        ("- 双十一活动期间折扣不低于八折", "a.md", "双十一活动已经结束。"),
    ],
)
def test_a_closed_projects_limit_goes_to_history(tidy, index, name, source):
    row = only(tidy(index, {name: source}))
    assert (row.action, row.finding) == ("history", "closed")
    assert row.source[0].quote in source


@pytest.mark.parametrize(
    "source",
    [
        "The Atlas project is not finished.",
        "The Atlas project will be closed on 2099-02-01.",
        "When the Atlas project is closed, archive its files.",
        "The Atlas project report is finished.",
        "Phase 1 of the Atlas project is complete.",
        "The Borealis project closed on 2026-02-01.",
        "Status: draft\n\nThe Atlas project closed on 2026-02-01.",
        "Project Atlas closed 14 bugs in March.",
        "The Atlas account is closed on public holidays.",
        "Project Atlas was closed in 2025 and reopened in March 2026.",
        "Atlas 项目验收标准见附件。",
        "Atlas 项目验收不通过。",
        "Atlas 项目尚未结项。",
        "Atlas 项目结束后归档资料。",
        "Atlas 项目的需求评审已结束。",
    ],
)
def test_a_project_that_goes_on_keeps_its_limit(tidy, source):
    assert only(tidy("- Atlas budget is capped at $5,000", {"a.md": source})).action == "confirm"


@pytest.mark.parametrize(
    ("source", "action"),
    [
        ("Orion is closed.", "history"),
        ("# Closed projects\n\n- Vega\n- Orion (February 2026)", "history"),
        ("# 已结项项目\n\n- 星河项目（2026-02）", "history"),
        ("# Orion\nStatus: closed", "history"),
        ("# Orion\nThe project ended in February 2026.", "history"),
        ("星河已于 2026-02-15 结项。", "history"),
        ("# 星河\n状态：已结项", "history"),
        ("We closed the Orion project on 2026-02-15.", "history"),
        ("Orion was delivered and closed by Kim on 15 February 2026.", "history"),
        ("我们已于 2026-02-15 关闭星河项目。", "history"),
        ("星河项目已完成。", "history"),
        ("星河项目已完成 60%。", "confirm"),
        ("关闭星河项目", "confirm"),
        ("The Orion project is over budget.", "confirm"),
        ("We closed the Orion ticket on 2026-02-15.", "confirm"),
        ("We finished the Orion project report.", "confirm"),
        ("We have not closed the Orion project.", "confirm"),
        ("我们尚未关闭星河项目。", "confirm"),
    ],
)
def test_a_closure_is_read_however_it_is_put(tidy, source, action):
    entry = "- Orion project: keep spend under $2,000" if source.isascii() else "- 星河项目预算上限 3 万元"
    assert actions(tidy(entry, {"news.md": source})) == [action]


def test_what_closed_ends_an_entry_only_if_one_of_the_two_calls_it_a_project(tidy):
    assert actions(tidy("- Reception takes parcels for us", {"news.md": "Reception is closed."})) == [
        "confirm"
    ]


def test_a_project_closed_in_the_index_or_the_ledger_needs_no_source(tidy, home):
    with Memory(home, project="borealis") as other:
        other.remember("The client is in Oslo")
        other.close_project()
    index = "- Vega budget is $5,000\n- Project Vega closed on 2026-02-01\n- Borealis allows 3 revisions\n"
    rows = tidy(index + "- Lesson from Vega: always get the scope in writing").entries
    assert [row.action for row in rows] == ["history", "history", "history", "keep"]
