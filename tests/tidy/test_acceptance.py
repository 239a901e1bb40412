"""Whether a source was accepted, by whom, from when, and in place of which other."""

import pytest
from tidy.wordings import EN, NEW_EN, NEW_ZH, OK, OK_ZH, ZH, actions, only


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
        (OK_ZH + "{zh}", "王敏", "2026-03-01"),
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
    ],
)
def test_who_accepted_a_source_and_from_when_is_read_however_it_is_put(tidy, source, acceptor, effective):
    old, new = (ZH, NEW_ZH) if "{zh}" in source else (EN, NEW_EN)
    row = only(tidy(f"- {old}", {"policy.md": source.format(en=NEW_EN, zh=NEW_ZH)}))
    assert (row.action, row.new_text, row.accepted_by, row.effective) == ("replace", new, acceptor, effective)
    assert row.source[0].verified


@pytest.mark.parametrize(
    ("source", "acceptor"),
    [
        ("Quoting process - approved by Kim, 3 March 2026\n\n{en}", "Kim"),
        ("Quoting policy (approved by Kim, 2026-03-03)\n\n{en}", "Kim"),
        ("# Q\nKim signed off on this on 3 March 2026.\n\n{en}", "Kim"),
        ("# Proposal writing policy\nAccepted by: Kim\n\n{en}", "Kim"),
        ("Standard quotes are valid for 7 days, as approved by Kim on 2026-03-03.", "Kim"),
        ("报价办法（王敏 2026-03-03 批准）\n\n{zh}", "王敏"),
        ("# 报价\n王敏批准，2026-03-03\n\n{zh}", "王敏"),
        ("# 报价\n本政策由王敏于2026年3月3日确认并生效。\n\n{zh}", "王敏"),
        ("决定（王敏确认，2026-03-03）：{zh}", "王敏"),
        ("# 通知\n\n经董事会研究决定，{zh}", "董事会"),
        ("# 报价\n\n已由王敏确认（2026-03-01）。\n\n{zh}", "王敏"),
        ("# Q\nReviewed and approved: Kim (2026-03-03)\n\n{en}", "Kim"),
        ("# Q\nThe finance committee approved this policy.\n\n{en}", "The finance committee"),
        ("# Q\nSign-off: Kim\n\n{en}", "Kim"),
        ("# Q\nApproved.\n\n{en}", None),
        ("# 报价\n审核：李雷\u3000批准：王敏\n\n{zh}", "王敏"),
        ("# 报价\n批准人 王敏\n\n{zh}", "王敏"),
        ("# 报价\n王敏已批准。\n\n{zh}", "王敏"),
        ("# 报价\n本办法已经总经理办公会审议通过。\n\n{zh}", "总经理办公会"),
    ],
)
def test_an_acceptance_is_read_however_it_is_put(tidy, source, acceptor):
    is_chinese = "{zh}" in source
    [row] = tidy(f"- {ZH if is_chinese else EN}", {"q.md": source.format(en=NEW_EN, zh=NEW_ZH)}).entries
    assert (row.action, row.accepted_by) == ("replace", acceptor)
    assert row.new_text.rstrip(".。") == (NEW_ZH if is_chinese else NEW_EN).rstrip(".。")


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
        ("a.md", OK_ZH + "拟将标准报价有效期调整为 7 天。"),
        ("a.md", "大额退款须经王敏批准。\n\n{zh}"),
    ],
)
def test_what_nobody_accepted_replaces_nothing(tidy, name, source):
    old = EN if source.replace("—", "").isascii() and "{zh}" not in source else ZH
    row = only(tidy(f"- {old}", {name: source.format(en=NEW_EN, zh=NEW_ZH)}))
    assert (row.action, row.new_text) == ("confirm", None)
    assert "7" in row.source[0].quote


@pytest.mark.parametrize(
    "source",
    [
        "# Q\nThe board has not approved this policy.\n\n{en}",
        "# Q\nThe board never approved this.\n\n{en}",
        "# Q\nSamples are free (approved by Kim).\n\n{en}",
        "# 报价\n超过五万元，王敏批准。\n\n{zh}",
        "# 报价\n最终由王敏决定：\n\n{zh}",
        "# 报价\n审核：李雷\n\n{zh}",
        "# 报价\n预算已批准。\n\n{zh}",
        "# 报价\n审批：需要两级签字\n\n{zh}",
        "# Q\nNobody approved this.\n\n{en}",
        "# Q\nRequests are reviewed, approved, and filed.\n\n{en}",
        "# Q\nDRAFT — do not use\nEffective 2026-01-01\n\n{en}",
        "# Q\nTo be approved by Kim.\nEffective 2026-01-01\n\n{en}",
        "# Q\nKim has not signed off.\nEffective: 2026-01-01\n\n{en}",
        "# Q\nStatus: to be approved\nApprover: Kim\n\n{en}",
        "# Q\nStatus: submitted\nApprover: Kim\n\n{en}",
        "# Q\nStatus: not active\n\n{en}",
        "# 报价\n状态：不通过\n审批人：王敏\n\n{zh}",
        "# 报价\n状态：暂停执行\n批准人：王敏\n\n{zh}",
    ],
)
def test_words_of_approval_alone_accept_nothing(tidy, source):
    tidied = tidy("- " + (ZH if "{zh}" in source else EN), {"q.md": source.format(en=NEW_EN, zh=NEW_ZH)})
    assert actions(tidied) == ["confirm"]


def test_a_rule_that_an_accepted_source_backs_outlasts_a_draft(tidy):
    row = only(tidy(f"- {EN}", {"v1.md": OK + EN, "v2.md": "Status: draft\n\n" + NEW_EN}))
    assert row.action == "keep"
    assert "v2.md" in row.reason


def test_the_options_that_a_decision_turned_down_replace_nothing(tidy):
    options = "## Options\n- Standard quotes are valid for 30 days"
    record = f"# Quotes\n\nStatus: accepted\n\n{options}\n\n## Decision\n{NEW_EN}"
    assert only(tidy(f"- {EN}", {"7.md": record})).new_text == NEW_EN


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
        ("en", "This version replaces the previous one.", "replace"),
        ("en", "This replaces the earlier 14-day rule.", "replace"),
        ("en", "This supersedes all earlier guidance.", "replace"),
        ("zh", "原 14 天的规定同时废止。", "replace"),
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
        (EN, f"# Quote policy\n\n{OK}{NEW_EN}") if language == "en" else (ZH, f"# 报价\n\n{OK_ZH}{NEW_ZH}")
    )
    row = only(tidy(f"- {old}", {"old.md": OLDER[language], "new.md": f"{newer}\n\n{says}"}))
    assert row.action == action
    assert len(row.source) == (2 if action == "confirm" else 1)


def test_a_source_that_says_it_is_superseded_backs_nothing(tidy):
    ended = {"old.md": f"Status: superseded by new.md\n\n{EN}."}
    assert only(tidy(f"- {EN}", ended)).finding == "outdated"
    assert only(tidy(f"- {EN}", {"new.md": OK + NEW_EN})).action == "replace"


def test_an_agents_own_topic_file_does_not_outweigh_an_accepted_policy(tidy):
    topic = (
        "---\nname: Quotes\ndescription: quotes are valid for 14 days\ntype: project\n---\nSaid in a chat."
    )
    index = "- [Quotes](docs/quotes.md) — quotes are valid for 14 days"
    assert only(tidy(index, {"quotes.md": topic})).action == "keep"
    assert only(tidy(index, {"policies/2026/sales.md": OK + NEW_EN})).new_text == NEW_EN


@pytest.mark.parametrize(
    ("replaces", "action"),
    [("ADR-0003", "replace"), ("ADR-0004", "confirm"), ("v1", "replace"), ("v3", "confirm")],
)
def test_a_source_can_replace_another_by_its_number_or_version(tidy, replaces, action):
    sources = {
        "0003-quotes.md": f"Status: accepted\nVersion: 1\n\n{EN}.",
        "0009-quotes.md": f"Status: accepted\nSupersedes: {replaces}\n\n{NEW_EN}",
    }
    assert only(tidy(f"- {EN}", sources)).action == action


def test_a_sentence_of_wrapped_text_is_cited_at_its_own_line(tidy):
    row = only(
        tidy(f"- {EN}", {"a.md": OK + "Samples are free\nof charge. Standard quotes are\nvalid for 7 days."})
    )
    assert (row.new_text, row.source[0].line) == (NEW_EN, 4)
