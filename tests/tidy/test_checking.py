"""Whether a source backs an entry, changes it or is about something else, and what else can be wrong."""

import pytest
from tidy.wordings import EN, NEW_EN, NEW_ZH, OK, ZH, actions, only


@pytest.mark.parametrize(
    ("entry", "statement", "new_text"),
    [
        ("All quotes and contracts are valid for 14 days", NEW_EN, NEW_EN),
        ("All contracts and quotes default to a 30-day validity", NEW_EN, NEW_EN),
        ("所有合同的报价有效期都是30天", NEW_ZH, NEW_ZH),
        ("Quote validity: two weeks", NEW_EN, NEW_EN),
        (
            "Quotes stay valid for 30 days by default (2025-11-02)",
            NEW_EN + " Enterprise quotes are valid for 60 days.",
            NEW_EN,
        ),
        ("[Quote rules](docs/policy.md) — quotes are valid for 14 days", NEW_EN, NEW_EN),
        (EN, "Quote validity is reduced from 14 days to 7 days.", "Quote validity is reduced to 7 days."),
        (EN, NEW_EN + " Previously, quotes were valid for 14 days.", NEW_EN),
        (EN, NEW_EN + " Quotes issued before March are valid for 14 days.", NEW_EN),
        (EN, "| Type | Validity |\n|--|--|\n| Standard quote | 7 days |", "Standard quote: validity 7 days"),
        (EN, "## Standard quotes\n\nValid for 7 days.", "Standard quotes: Valid for 7 days."),
        (
            "Expenses over $500 need a manager's approval",
            "Expenses above $200 must be approved by a manager.",
            None,
        ),
        ("样品免费寄送", "样品不再免费寄送。", None),
        ("Use npm to install packages", "Use pnpm to install packages.", None),
        ("We deploy on Fridays", "We do not deploy on Fridays.", None),
        ("The weekly report is due on Friday", "The weekly report is due on Thursday.", None),
        ("PRs need 1 approval before merging", "PRs need two approvals before merging.", None),
        (ZH, "标准报价有效期由14天调整为7天。", "标准报价有效期调整为7天。"),
        (ZH, "| 类型 | 有效期 |\n|--|--|\n| 标准报价 | 7天 |", "标准报价：有效期 7天"),
        ("周报每周五提交", "周报每周四提交。", None),
        ("Invoices are payable within 30 days", "Invoices are payable within 14 days of receipt.", None),
        ("报价 30 天内有效", "标准报价自发出之日起 7 天内有效。", None),
        ("折扣最多 15%", "折扣上限为 10%。", None),
        ("合同由张伟审批", "合同由李娜审批。", None),
    ],
)
def test_a_replacement_is_in_the_sources_own_words(tidy, entry, statement, new_text):
    row = only(tidy(f"- {entry}", {"policy.md": OK + statement}))
    assert (row.action, row.new_text) == ("replace", new_text or statement)


@pytest.mark.parametrize(
    ("entry", "statement", "action"),
    [
        ("We send the report every two weeks", "We send the report every week.", "replace"),
        ("密码每 90 天更换一次", "密码每 180 天更换一次。", "replace"),
        ("Backups run daily", "Backups run every 6 hours.", "replace"),
        ("Backups run daily", "Backups run once a day.", "keep"),
        ("客户回访每周一次", "客户回访每两周一次。", "replace"),
        ("Use npm for the web app", "Use pnpm instead of npm for the web app.", "replace"),
    ],
)
def test_a_frequency_or_a_choice_is_a_value(tidy, entry, statement, action):
    assert actions(tidy(f"- {entry}", {"rules.md": OK + statement})) == [action]


@pytest.mark.parametrize(
    ("entry", "statement"),
    [
        ("Enterprise quotes are valid for 30 days", NEW_EN),
        ("Gift cards are valid for 90 days", NEW_EN),
        ("Quotes must be answered within 2 days", NEW_EN),
        ("Refresh tokens expire after 30 days", "Access tokens expire after 1 hour."),
        ("The minimum order is $50", "The maximum order is $5,000."),
        ("Room 12 seats 8 people", "Room 14 seats 20 people."),
        ("Quotes for product 12 are valid for 7 days", "Quotes for product 31 are valid for 7 days."),
        ("Quotes for SKU-12 are valid for 14 days", "Quotes for SKU-31 are valid for 7 days."),
        ("Quotes for item12 are valid for 14 days", "Quotes for item31 are valid for 7 days."),
        ("Quotes for Acme are valid for 14 days", "Quotes for Globex are valid for 7 days."),
        ("产品12的报价有效期为 14 天", "产品31的报价有效期为 7 天。"),
        ("Shipping to Canada takes 5 days", "Shipping to Spain takes 9 days."),
        ("Staging runs on port 8080", "Production runs on port 443."),
        ("Reports are written in Markdown", "Reports lead with the conclusion."),
        ("加急报价有效期为 3 天", NEW_ZH),
        ("优惠券有效期为 30 天", NEW_ZH),
        ("优惠券：有效期 30 天", NEW_ZH),
        ("国际差旅住宿每晚1200元", "国内差旅住宿每晚500元。"),
        ("Gift cards: valid for 90 days", NEW_EN),
        ("报价需在 2 天内回复", NEW_ZH),
        ("年假每年 10 天", "病假每年 5 天。"),
    ],
)
def test_a_statement_about_something_else_changes_nothing(tidy, entry, statement):
    row = only(tidy(f"- {entry}", {"policy.md": OK + statement}))
    assert (row.action, row.new_text) == ("confirm", None)


def test_a_source_with_another_word_in_the_same_place_does_not_back_the_entry(tidy):
    assert actions(tidy("- 报价以美元计价", {"rules.md": OK + "报价以人民币计价。"})) != ["keep"]


@pytest.mark.parametrize(
    ("entry", "source"),
    [
        ("Quotes are valid for two weeks", OK + "Every quote is valid for 14 days."),
        ("Never force-push to main", "# Contributing\n\nDo not force-push to main."),
        ("Customer emails use a formal tone", OK + "Use a formal tone in all customer emails."),
        ("Draft contracts go to legal first", OK + "Draft contracts go to legal first."),
    ],
)
def test_an_entry_that_a_source_backs_is_kept_with_the_quote(tidy, entry, source):
    row = only(tidy(f"- {entry}", {"notes.md": source}))
    assert row.action == "keep"
    assert row.source[0].quote in source


def test_duplicates_and_contradictions_within_the_file_name_each_other(tidy):
    rows = tidy(
        "- Use pnpm for installs\n- The stand-up is at 9:30\n- use  PNPM for installs.\n- The stand-up is at 10:00\n"
        "- 周报每周五提交\n- 周报每周四提交\n\n## Project Vega\n- The "
        "budget is $5,000\n\n## Project Lyra\n- The budget is $9,000"
    ).entries
    findings = (
        "no_source contradiction duplicate contradiction contradiction contradiction no_source no_source"
    )
    assert [row.finding for row in rows] == findings.split()
    assert "line 4" in rows[1].reason
    assert "line 1" in rows[2].reason


def test_links_and_paths_that_are_gone_are_named(tidy, write):
    write("style.md", "Short sentences.")
    write("src/app.py", "")
    rows = tidy(
        "- [Deploys](deploy%20notes.md#steps) — how we ship\n- [Style](style.md) — how we write\n"
        "- The entry point is `src/main.py`\n- Routes live in `src/app.py`\n- 详见docs/流程.md\n"
        "- Docs are at [the site](https://example.com/a.md), built with Node.js and/or Vue.js"
    ).entries
    assert [row.finding for row in rows] == [
        "dead_link",
        "not_given",
        "no_source",
        "no_source",
        "dead_link",
        "no_source",
    ]
    assert rows[4].reason.startswith("docs/流程.md no longer exists")


def test_a_confirm_row_says_what_depends_on_it(tidy):
    index = (
        "- Invoices are due within 30 days\n- Maybe offer a discount\n\n## Acme\n- The contact is in Leeds\n"
    )
    figure, suggestion, fact = (row.reason for row in tidy(index, {"a.md": "Nothing of note."}).entries)
    assert "the figure in “Invoices are due within …”" in figure
    assert "Nothing should depend on it" in suggestion
    assert "“Acme” depends on it" in fact


@pytest.mark.parametrize(
    ("old", "statement", "new_text"),
    [
        (
            "The cap is $150 a night",
            "The cap rises from $150 a night to $180 a night.",
            "The cap rises to $180 a night.",
        ),
        (EN, "Quote validity: 14 days → 7 days", "Quote validity: 7 days"),
        (EN, "Quote validity: ~~14 days~~ 7 days", "Quote validity: 7 days"),
        (
            EN,
            "| Item | Old | New |\n|--|--|--|\n| Quote validity | 14 days | 7 days |",
            "Quote validity: 7 days",
        ),
        ("住宿标准每晚400元", "住宿标准由每晚400元调整为每晚500元。", "住宿标准调整为每晚500元。"),
        ("数据库使用 MySQL", "数据库从 MySQL 迁移到 PostgreSQL。", "数据库迁移到 PostgreSQL。"),
        ("报价有效期为14天", "报价有效期由14天缩短为7天。", "报价有效期缩短为7天。"),
        (ZH, "报价有效期14天改为7天。", "报价有效期改为7天。"),
        (
            "The retry limit is 5",
            "The retry limit was lowered to 3 from 5.",
            "The retry limit was lowered to 3.",
        ),
    ],
)
def test_a_source_does_not_back_the_value_that_it_gives_up(tidy, old, statement, new_text):
    row = only(tidy(f"- {old}", {"policy.md": OK + statement}))
    assert (row.action, row.new_text) == ("replace", new_text)


@pytest.mark.parametrize(("heading", "action"), [("Quotes", "replace"), ("Gift cards", "confirm")])
def test_a_fragment_is_about_its_heading(tidy, heading, action):
    assert only(tidy(f"## {heading}\n- Valid for 90 days", {"a.md": OK + NEW_EN})).action == action


@pytest.mark.parametrize(
    ("entry", "statement"),
    [
        (EN, "Quote validity was 14 days and is now 7 days."),
        ("Delivery takes 5 days", "Delivery takes 9 days from Spain."),
        ("Payment terms are net 30", "Payment terms for new customers are net 45."),
        ("客户账期 60 天。", "鼎丰的客户账期为 90 天。"),
        ("文案：用具体动作，不写空话。", "文案：先写具体动作；不要空话。"),
        ("The office wifi budget is $200", "The office kitchen budget is $500."),
        ("The office wifi budget is $200", "The office kitchen budget is $200."),
        ("Invoices for schools are due in 60 days", "Invoices for hospitals are due in 30 days."),
        ("Parking costs 12 EUR per night", "Spa parking costs 5 EUR per hour."),
        ("Orders ship within 2 days", "During holidays, orders ship within 5 days."),
        ("Uniforms are washed on site", "We asked whether uniforms are washed on site."),
        ("Meetings are 30 minutes", "Tom complained that meetings are 90 minutes."),
        ("Meetings are 30 minutes", "Last year, meetings were 30 minutes."),
        ("Expenses over $500 need approval", "Expenses under $500 need approval."),
        ("Quotes are valid for 7 days and need a signature", "Quotes are valid for 7 days."),
        ("客户数据备份保留 30 天", "客户数据导出保留 7 天。"),
        ("订单 2 天内发货", "如遇缺货，订单 10 天内发货。"),
        ("大米从丰谷粮油采购", "大米改从金穗米业采购。"),
        ("X-rays are scanned for 5 minutes", "X-rays are kept for seven years."),
        ("Customer order minimum is $50", "The maximum for a customer order is $5,000."),
        ("Sales quotes are due within 2 days", "The validity of sales quotes is 7 days."),
        ("缓存使用 Redis", "否决了缓存使用 Redis 的方案。"),
    ],
)
def test_a_statement_that_may_not_be_the_same_rule_is_shown_but_decides_nothing(tidy, entry, statement):
    row = only(tidy(f"- {entry}", {"policy.md": OK + statement}))
    assert (row.action, row.source[0].quote) == ("confirm", statement)


@pytest.mark.parametrize(
    ("entry", "statement", "action"),
    [
        ("Invoices", "Invoices are printed at checkout.", "confirm"),
        ("发票抬头", "发票抬头须与营业执照一致。", "confirm"),
        (
            "Marta wants reports on Fridays",
            "Marta confirmed on 2026-02-11 that she wants reports on Fridays.",
            "keep",
        ),
        ("Sessions are stored in Redis", "Sessions are stored in Postgres.", "replace"),
    ],
)
def test_a_claim_can_be_backed_or_changed_but_a_bare_label_cannot(tidy, entry, statement, action):
    assert only(tidy(f"- {entry}", {"policy.md": OK + statement})).action == action


def test_a_diary_does_not_contradict_itself_by_moving_on(tidy):
    rows = tidy(
        "- 2025/06/07 22:48 The test suite has 120 cases\n- 2025/06/08 09:15 The test suite has 140 cases"
    )
    assert [row.finding for row in rows.entries] == ["no_source", "no_source"]


@pytest.mark.parametrize(
    "entry",
    [
        "We signed with Acme, so support is in English",
        "The contract was signed on 2025-03-01 and runs for five years",
        "合同已签署，付款周期为 45 天",
        "2020 年 3 月 1 日前入职的员工有 15 天年假",
    ],
)
def test_what_still_holds_is_not_history_for_naming_the_past(tidy, entry):
    assert set(actions(tidy(f"- {entry}"))) == {"keep"}
