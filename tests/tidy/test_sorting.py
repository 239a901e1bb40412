"""What an entry's own words say about it, and where it is split."""

from pathlib import Path

import pytest
from tidy.wordings import EN, NEW_EN, OK, actions, only


@pytest.mark.parametrize(
    ("entry", "finding"),
    [
        *(
            (text, "suggestion")
            for text in (
                "Maybe move the stand-up to 10",
                "Consider raising prices by 5%",
                "We could try weekly billing",
                "The assistant suggested a 20% deposit",
                "Idea: a loyalty discount",
                "Offer free shipping. Suggested by the agent, not yet accepted.",
                "Suggestion: bill monthly",
                "建议以后所有报价都附带案例",
                "可以考虑给老客户打折",
                "助手提议每周发简报，尚未确认",
                "要不要换个供应商",
            )
        ),
        *(
            (text, "finished")
            for text in (
                "[x] Renew the domain",
                "Migrated the database to Postgres 16",
                "The Q1 report is done",
                "Sent the proposal to Acme on 2026-02-01",
                "Login bug fixed ✅",
                "Website redesign: done",
                "Finished migrating the blog",
                "Write the Q1 report (completed 2026-02-01)",
                "官网改版已完成",
                "周报写完了",
                "已于2026年2月1日提交季度报告",
                "修复了登录问题",
            )
        ),
        *((text, "obsolete") for text in ("~~Call on Sundays~~", "DEPRECATED: use v1", "旧版接口（已废弃）")),
        *(
            (text, "passed")
            for text in (
                "Code freeze until 2026-01-15",
                "Submit the tax form by 31 January 2026",
                "Deadline for the grant is 15 January 2026",
                "The promo price is valid through 2026-01-31",
                "2026年1月31日前提交预算",
                "促销价有效期至2026年1月31日",
            )
        ),
        *(
            (text, "no_source")
            for text in (
                "Code freeze until 2099-01-15",
                "We have used Postgres since 2024-01-05",
                "When the task is done, run the tests",
                "Invoices are sent on the first of the month",
                "Fixed prices apply to small jobs",
                "[ ] Renew the domain",
                "The migration is not finished",
                "✅ Use pnpm",
                "Releases are signed",
                "Mei's birthday is 1990-04-02",
                "任务完成后运行测试",
                "迁移尚未完成",
                "尽可能使用中文",
                "建议零售价为 99 元",
                "已完成的任务每月归档",
                "Dana approved the new logo (2026-01-05)",
                "Proposals are kept under 5 pages",
            )
        ),
    ],
)
def test_an_entrys_own_words_tell_suggestions_finished_work_and_passed_dates(tidy, entry, finding):
    assert only(tidy(f"- {entry}")).finding == finding


@pytest.mark.parametrize(
    ("entry", "action"),
    [
        ("Billing tests: 40 of 60 done.", "keep"),
        ("Migration is 80% done", "keep"),
        ("迁移已完成 60%", "keep"),
        ("访谈已完成 3/10", "keep"),
        ("迁移已完成 100%", "history"),
    ],
)
def test_work_that_is_partly_done_is_not_finished(tidy, entry, action):
    assert actions(tidy(f"- {entry}")) == [action]


@pytest.mark.parametrize(
    ("entry", "sorts"),
    [
        ("I prefer metric units; the Q1 report was finished last week.", ["preference", "progress"]),
        ("Mei likes short emails and the Acme proposal was sent on Monday", ["preference", "progress"]),
        ("Always reply in English. Maybe add a German version.", ["preference", "suggestion"]),
        ("Prefers tables over prose, currently working on the Q3 budget", ["preference", "progress"]),
        ("The site move is done — always use the new domain", ["progress", "preference"]),
        ("我习惯用表格汇报；本周的周报已经发出。", ["preference", "progress"]),
        ("客户喜欢电话沟通，也许可以每月回访一次", ["preference", "suggestion"]),
        ("官网改版已完成，以后一律使用新域名", ["progress", "preference"]),
        ("If the build fails, maybe rerun it once", ["suggestion"]),
        ("Use pnpm for installs. It is faster. Never commit the lock file by hand.", ["preference"]),
        ("我喜欢简洁的回复，不要客套话，先给结论", ["preference"]),
    ],
)
def test_a_line_that_mixes_two_kinds_is_split(tidy, entry, sorts):
    assert [row.sort for row in tidy(f"- {entry}").entries] == sorts


@pytest.mark.parametrize(
    "entry",
    [
        "I like metric units, and the Q3 deck still needs to be sent to Dana.",
        "Prefers tables, currently drafting the Acme report",
        "我喜欢简洁的回复，Q3 报告还在写",
    ],
)
def test_a_liking_is_split_from_the_work_under_way(tidy, entry):
    assert [row.sort for row in tidy(f"- {entry}").entries] == ["preference", "progress"]


@pytest.mark.parametrize(
    "index",
    [
        f"- {EN}; samples are free of charge.",
        f"- Sales terms\n  - {EN}\n  - Samples are free of charge",
        "- Quotes\n  1. Valid for 14 days\n  2. Priced in euros",
        "- Sales\n  - Quotes\n    - valid for 14 days\n    - priced in euros\n      - or in pounds",
        "| Item | Rule |\n|--|--|\n| Quotes | valid for 14 days |\n| Samples | free of charge |",
    ],
)
def test_replacing_one_rule_does_not_take_its_neighbour_along(tidy, index):
    assert [row.action for row in tidy(index, {"policy.md": OK + NEW_EN}).entries] == ["replace", "confirm"]


def test_an_item_of_a_list_or_a_table_has_its_own_line_and_comes_back_if_it_is_not_accepted(memory, tidy):
    index = (
        "| Item | Rule | Source |\n|--|--|--|\n| Samples | free | Kim |\n| Quotes | valid for 14 days | a.md |\n\n"
        "- Tasks\n  - [x] Renew the domain\n  - Write the macros\n    - for returns\n"
    )
    rows = tidy(index, {"a.md": OK + NEW_EN}).entries
    assert [(row.line, row.action) for row in rows] == [
        (3, "confirm"),
        (4, "replace"),
        (7, "history"),
        (8, "confirm"),
    ]
    memory.accept(rows[1].id, rows[2].id)
    left = Path("MEMORY.md").read_text().partition("## Left as it was")[2]
    assert left.strip() == "- Samples: free (source Kim)\n- Tasks: Write the macros\n  - for returns"


def test_a_label_is_not_backed_by_a_source_that_merely_names_it(tidy):
    assert only(tidy("- Quotes\n  - Ask Kim first", {"a.md": OK + NEW_EN})).action == "confirm"
