"""The same few situations, in many people's words."""

import pytest

EN, ZH = "Quotes are valid for 14 days", "报价有效期为 14 天"
NEW_EN, NEW_ZH = "Standard quotes are valid for 7 days.", "标准报价有效期为 7 天。"
OK, 准 = "Approved by Dana Wu on 2026-02-20.\n\n", "经王敏批准，自2026年3月1日起生效。\n\n"


def only(tidied):
    [row] = tidied.entries
    return row


@pytest.mark.parametrize(
    ("source", "acceptor", "effective"),
    [
        (
            "---\nstatus: Approved\napprover: Dana Wu\neffective_date: 2026/3/1\n---\n{en}",
            "Dana Wu",
            "2026-03-01",
        ),
        ("---\naccepted_by: [Dana Wu]\nvalid_from: 2026-03-01\n---\n{en}", "Dana Wu", "2026-03-01"),
        (
            "# Quotes\nApproved by Dana Wu on 20 Feb 2026, effective 1 March 2026.\n\n{en}",
            "Dana Wu",
            "2026-03-01",
        ),
        (
            "# Quotes\n\n{en} Approved by Dana Wu on February 20, 2026, effective March 1, 2026.",
            "Dana Wu",
            "2026-03-01",
        ),
        (
            "# Quotes\n**Status:** Accepted\n**Approved by:** Dana Wu (Sales)\n**Effective:** 2026-03-01\n\n- {en}",
            "Dana Wu",
            "2026-03-01",
        ),
        (
            "# Quotes\n\n- Status: accepted\n- Accepted by: Dana Wu\n- Effective from: 2026-03-01\n\n## Rules\n\n1. {en}",
            "Dana Wu",
            "2026-03-01",
        ),
        ("Status: approved | Approver: Dana Wu | Effective: 2026-03-01\n\n{en}", "Dana Wu", "2026-03-01"),
        (
            "# Q\n\n| Field | Value |\n|--|--|\n| Status | In force |\n| Approved by | Dana Wu |\n\n## Terms\n{en}",
            "Dana Wu",
            None,
        ),
        (
            "# Q\n\n## Validity\n{en}\n\n## Samples\nSamples are free.\n\nSigned off by Dana Wu, 2026-02-20",
            "Dana Wu",
            None,
        ),
        (
            "This policy was approved by Dana Wu and takes effect on 2026-03-01.\n\n{en}",
            "Dana Wu",
            "2026-03-01",
        ),
        ("# 4. Quotes\n\n## Status\n\nAccepted\n\n## Decision\n\n{en}", None, None),
        ("# Log\n\n- 2026-02-20: Dana Wu approved: {en}\n- Samples are free.", "Dana Wu", None),
        (
            "# Notes\n\nOn 20 February 2026, Dana Wu decided that standard quotes are valid for 7 days.",
            "Dana Wu",
            None,
        ),
        (OK + "From 1 March 2026, standard quotes are valid for 7 days.", "Dana Wu", "2026-03-01"),
        (
            OK + "Effective 2026-03-01, standard quotes are valid for 7 days (previously 14).",
            "Dana Wu",
            "2026-03-01",
        ),
        (
            "> Approved by Dana Wu, Head of Sales, on 2026-02-20. Effective 2026-03-01.\n\n{en}",
            "Dana Wu",
            "2026-03-01",
        ),
        (
            "Status: accepted by Dana Wu on 2026-02-20\nEffective date: 2026-03-01\n{en}",
            "Dana Wu",
            "2026-03-01",
        ),
        ("Quote policy v2\nApproved by Dana Wu\nEffective 2026-03-01\n{en}", "Dana Wu", "2026-03-01"),
        ("Approved: 2026-02-20 by Dana Wu\n\n{en}", "Dana Wu", None),
        (
            "Accepted by the sales director on 2026-02-20; in effect since 2026-03-01.\n\n{en}",
            "the sales director",
            "2026-03-01",
        ),
        (
            "Dana Wu approved this policy on 2026-02-20. It applies from 2026-03-01.\n\n{en}",
            "Dana Wu",
            "2026-03-01",
        ),
        ("{en} (Approved by Dana Wu, effective 2026-03-01)", "Dana Wu", "2026-03-01"),
        (准 + "{zh}", "王敏", "2026-03-01"),
        ("经销售总监王敏批准，自2026年3月1日起，{zh}", "销售总监王敏", "2026-03-01"),
        ("# 报价\n\n状态：已生效\n审批人：王敏\n生效日期：2026年3月1日\n\n第一条 {zh}", "王敏", "2026-03-01"),
        ("状态：已批准　批准人：王敏　生效日期：2026-03-01\n\n{zh}", "王敏", "2026-03-01"),
        ("状态：已接受；接受人：王敏；生效：2026-03-01\n\n{zh}", "王敏", "2026-03-01"),
        (
            "# 报价办法\n\n## 总则\n一、{zh}\n\n## 附则\n本办法由王敏于2026年2月20日批准，自2026年3月1日起施行。",
            "王敏",
            "2026-03-01",
        ),
        ("2026年2月20日，王敏确认：{zh}", "王敏", None),
        ("# 报价（已批准）\n\n{zh}", None, None),
        ("王敏已于 2026-02-20 批准本政策，2026-03-01 起执行。\n\n{zh}", "王敏", "2026-03-01"),
        (
            "本规定已经总经理办公会审议通过，自二〇二六年三月一日起执行。\n\n{zh}",
            "总经理办公会",
            "2026-03-01",
        ),
    ],
)
def test_who_accepted_a_source_and_from_when_is_read_however_it_is_put(tidy, source, acceptor, effective):
    old, new = (ZH, NEW_ZH) if "{zh}" in source else (EN, NEW_EN)
    row = only(tidy(f"- {old}", {"policy.md": source.format(en=NEW_EN, zh=NEW_ZH)}))
    assert (row.action, row.new_text, row.accepted_by, row.effective) == ("replace", new, acceptor, effective)
    assert row.source[0].verified


@pytest.mark.parametrize(
    ("entry", "statement", "new_text"),
    [
        ("All quotes and contracts are valid for 14 days", NEW_EN, NEW_EN),
        ("All contracts and quotes default to a 30-day validity", NEW_EN, NEW_EN),
        ("所有合同的报价有效期都是30天", "自生效日起，" + NEW_ZH, NEW_ZH),
        ("Quote validity: two weeks", NEW_EN, NEW_EN),
        (
            "Quotes expire after 30 days",
            "A standard quote is valid for 7 calendar days from the date of issue.",
            None,
        ),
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
        ("Sales can give up to 15% discount", "The maximum discount that sales may give is 10%.", None),
        ("Meal allowance is $40 per day", "The daily meal allowance for domestic travel is $55.", None),
        ("Support replies within 24 hours", "Support must reply to every ticket within 4 hours.", None),
        ("Logs are kept for 90 days", "Application logs are retained for 30 days.", None),
        ("Payment terms are net 30", "Payment terms for new customers are net 45.", None),
        ("Use npm to install packages", "Use pnpm to install packages.", None),
        ("We deploy on Fridays", "We do not deploy on Fridays.", None),
        ("The weekly report is due on Friday", "The weekly report is due on Thursday.", None),
        ("PRs need 1 approval before merging", "PRs need two approvals before merging.", None),
        (
            "The API rate limit is 100 requests per minute",
            "The public API is limited to 60 requests per minute.",
            None,
        ),
        ("所有报价默认有效 30 天", "标准报价自发出之日起七天内有效。", None),
        ("客户报价有效期统一为两周", NEW_ZH, NEW_ZH),
        (ZH, "标准报价有效期由14天调整为7天。", "标准报价有效期调整为7天。"),
        (ZH, "| 类型 | 有效期 |\n|--|--|\n| 标准报价 | 7天 |", "标准报价：有效期 7天"),
        ("差旅住宿标准每晚400元", "国内出差住宿标准为每晚不超过500元。", None),
        ("报销需在30天内提交", "员工应在费用发生后15天内提交报销。", None),
        ("折扣最多给到15%", "销售折扣上限为10%。", None),
        ("周报每周五提交", "周报每周四提交。", None),
        ("客服需在24小时内回复", "客服应在 4 小时内回复客户。", None),
        ("日志保留 90 天", "生产环境日志保留 30 天。", None),
    ],
)
def test_a_replacement_is_in_the_sources_own_words(tidy, entry, statement, new_text):
    row = only(tidy(f"- {entry}", {"policy.md": OK + statement}))
    assert (row.action, row.new_text) == ("replace", new_text or statement)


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
        ("Staging runs on port 8080", "Production runs on port 443."),
        ("Reports are written in Markdown", "Reports lead with the conclusion."),
        ("加急报价有效期为 3 天", NEW_ZH),
        ("优惠券有效期为 30 天", NEW_ZH),
        ("报价需在 2 天内回复", NEW_ZH),
        ("年假每年 10 天", "病假每年 5 天。"),
    ],
)
def test_a_statement_about_something_else_changes_nothing(tidy, entry, statement):
    row = only(tidy(f"- {entry}", {"policy.md": OK + statement}))
    assert (row.action, row.finding, row.source) == ("confirm", "no_source", [])


@pytest.mark.parametrize(
    ("entry", "source"),
    [
        ("Quotes are valid for two weeks", OK + "Every quote is valid for 14 days."),
        (
            "User prefers replies in British English",
            "Confirmed by Mei on 2026-01-05: write replies in British English.",
        ),
        (
            "Weekly reports: conclusion first, then evidence",
            OK + "Put the conclusion first in weekly reports, followed by the evidence.",
        ),
        (
            "Mei likes summaries as bullet points",
            '2026-01-05 Mei: "I want summaries as bullet points." Accepted by Mei.',
        ),
        ("Never force-push to main", "# Contributing\n\nDo not force-push to main."),
        ("Customer emails use a formal tone", OK + "Use a formal tone in all customer emails."),
        ("用户偏好用中文回复", "林梅于2026年1月5日确认：以后都用中文回复。"),
        ("汇报先给结论，再列依据", 准 + "汇报时先说结论，再给依据。"),
        ("报价单一律使用人民币", 准 + "对外报价单统一使用人民币计价。"),
        ("Draft contracts go to legal first", OK + "Draft contracts go to legal first."),
    ],
)
def test_an_entry_that_a_source_backs_is_kept_with_the_quote(tidy, entry, source):
    row = only(tidy(f"- {entry}", {"notes.md": source}))
    assert row.action == "keep"
    assert row.source[0].quote in source


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.md", "---\nstatus: proposed\n---\n{en}"),
        ("a.md", "---\ndraft: true\n---\n{en}"),
        ("a.md", "# Quote policy (DRAFT)\n\nEffective 2026-03-01.\n\n{en}"),
        ("a.md", "DRAFT — not yet approved\n\n{en}"),
        ("a.md", "This is a draft for discussion. It has not been approved by Dana Wu.\n\n{en}"),
        ("a.md", "Approved by: TBD\nEffective: 2026-03-01\n\n{en}"),
        ("a.md", "Status: awaiting approval from Dana Wu\n\n{en}"),
        ("drafts/a.md", "{en}"),
        ("quotes_draft_v3.md", "{en}"),
        ("a.md", "# Sales\n\n" + OK + "Samples are free.\n\n## Proposed changes\n\n{en}"),
        ("a.md", "| Rule | Status |\n|--|--|\n| {en} | Proposed |\n| Samples are free | Approved |"),
        ("a.md", OK + "We suggest that standard quotes might be valid for 7 days."),
        ("a.md", "# Scratch\n\n{en}"),
        ("a.md", "Large refunds must be approved by Dana Wu.\n\n{en}"),
        ("a.md", "# 报价政策（征求意见稿）\n\n{zh}"),
        ("a.md", "本文件尚未经王敏批准。\n\n{zh}"),
        ("a.md", "状态：待审批\n\n{zh}"),
        ("a.md", "草案，未生效。\n\n{zh}"),
        ("a.md", 准 + "拟将标准报价有效期调整为 7 天。"),
        ("a.md", "大额退款须经王敏批准。\n\n{zh}"),
    ],
)
def test_what_nobody_accepted_replaces_nothing(tidy, name, source):
    old = EN if source.replace("—", "").isascii() and "{zh}" not in source else ZH
    row = only(tidy(f"- {old}", {name: source.format(en=NEW_EN, zh=NEW_ZH)}))
    assert (row.action, row.new_text) == ("confirm", None)
    assert "7" in row.source[0].quote


def test_a_rule_that_an_accepted_source_backs_outlasts_a_draft(tidy):
    row = only(tidy(f"- {EN}", {"v1.md": OK + EN, "v2.md": "Status: draft\n\n" + NEW_EN}))
    assert row.action == "keep"
    assert "v2.md" in row.reason


def test_the_options_that_a_decision_turned_down_replace_nothing(tidy):
    record = "# Node\n\nStatus: accepted\n\n## Options\n- Node 20\n\n## Decision\nNode 22 is required for all services."
    assert "22" in only(tidy("- Node 18 is required", {"7.md": record})).new_text


def test_a_rule_that_only_a_draft_backs_is_to_confirm(tidy):
    row = only(tidy(f"- {EN}", {"v2.md": "Status: draft\nOwner: Omar\n\n" + EN}))
    assert (row.action, row.finding) == ("confirm", "draft_only")
    assert "Omar should decide" in row.reason


OLDER = {
    "en": f"# Quote policy v1\n\nApproved by Omar on 2025-01-10.\n\n{EN}.",
    "zh": f"# 报价管理办法\n\n经赵磊批准，自2025年1月10日起施行。\n\n{ZH}。",
}


@pytest.mark.parametrize(
    ("language", "says", "action"),
    [
        ("en", "", "confirm"),
        ("en", "This replaces the travel policy.", "confirm"),
        ("en", "Supersedes: other.md", "confirm"),
        ("en", "Supersedes: old.md", "replace"),
        ("en", "This policy replaces [the first one](old.md).", "replace"),
        ("en", "It supersedes Quote policy v1.", "replace"),
        ("en", "Replaces the policy of January 2025.", "replace"),
        ("en", "This replaces the earlier 14-day rule.", "replace"),
        ("en", "This version replaces the previous one.", "replace"),
        ("en", "Effective 2026-03-01 and supersedes all earlier guidance.", "replace"),
        ("zh", "", "confirm"),
        ("zh", "本办法取代《差旅制度》。", "confirm"),
        ("zh", "本办法取代《报价管理办法》。", "replace"),
        ("zh", "原《报价管理办法》同时废止。", "replace"),
        ("zh", "本政策替代old.md。", "replace"),
        ("zh", "取代 2025 年的旧规定。", "replace"),
    ],
)
def test_the_newer_source_wins_only_if_it_says_that_it_replaces_the_other(tidy, language, says, action):
    old, newer = (
        (EN, f"# Quote policy\n\n{OK}{NEW_EN}") if language == "en" else (ZH, f"# 报价\n\n{准}{NEW_ZH}")
    )
    row = only(tidy(f"- {old}", {"old.md": OLDER[language], "new.md": f"{newer}\n\n{says}"}))
    assert row.action == action
    assert len(row.source) == (2 if action == "confirm" else 1)


def test_a_source_that_says_it_is_superseded_backs_nothing(tidy):
    ended = {"old.md": f"Status: superseded by new.md\n\n{EN}."}
    assert only(tidy(f"- {EN}", ended)).finding == "outdated"
    assert only(tidy(f"- {EN}", {"new.md": OK + NEW_EN})).action == "replace"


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
        "Atlas 项目尚未结项。",
        "Atlas 项目结束后归档资料。",
        "Atlas 项目的需求评审已结束。",
    ],
)
def test_a_project_that_goes_on_keeps_its_limit(tidy, source):
    assert only(tidy("- Atlas budget is capped at $5,000", {"a.md": source})).action == "confirm"


def test_a_project_closed_in_the_index_or_the_ledger_needs_no_source(tidy, home):
    from memvet import Memory

    with Memory(home, project="borealis") as other:
        other.remember("The client is in Oslo")
        other.close_project()
    index = "- Vega budget is $5,000\n- Project Vega closed on 2026-02-01\n- Borealis allows 3 revisions\n"
    rows = tidy(index + "- Lesson from Vega: always get the scope in writing").entries
    assert [row.action for row in rows] == ["history", "history", "history", "confirm"]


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
                "Switch to annual plans?",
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
        *(
            (text, "passed")
            for text in (
                "Code freeze until 2026-01-15",
                "Submit the tax form by 31 January 2026",
                "Demo with Acme on 2026-02-03",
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
    "index",
    [
        f"- {EN}; samples are free of charge.",
        f"- Sales terms\n  - {EN}\n  - Samples are free of charge",
        "| Item | Rule |\n|--|--|\n| Quotes | valid for 14 days |\n| Samples | free of charge |",
    ],
)
def test_replacing_one_rule_does_not_take_its_neighbour_along(tidy, index):
    assert [row.action for row in tidy(index, {"policy.md": OK + NEW_EN}).entries] == ["replace", "confirm"]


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
        "dead_link",
        "no_source",
        "dead_link",
        "no_source",
    ]
    assert rows[4].reason.startswith("docs/流程.md no longer exists")


def test_an_agents_own_topic_file_does_not_outweigh_an_accepted_policy(tidy):
    topic = (
        "---\nname: Quotes\ndescription: quotes are valid for 14 days\ntype: project\n---\nSaid in a chat."
    )
    index = "- [Quotes](docs/quotes.md) — quotes are valid for 14 days"
    assert only(tidy(index, {"quotes.md": topic})).action == "keep"
    assert only(tidy(index, {"policies/2026/sales.md": OK + NEW_EN})).new_text == NEW_EN
