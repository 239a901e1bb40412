"""Acceptances, closures, frequencies and half-done work, as people put them."""

import pytest

EN, ZH = "- Quotes are valid for 14 days", "- 报价有效期 14 天"
NEW_EN, NEW_ZH = "Standard quotes are valid for 7 days.", "标准报价有效期为 7 天。"
OK = "Approved by Kim on 2026-03-03.\n\n"


def actions(tidied):
    return [row.action for row in tidied.entries]


@pytest.mark.parametrize(
    ("source", "acceptor"),
    [
        ("Quoting process - approved by Kim, 3 March 2026\n\n{en}", "Kim"),
        ("Quoting policy (approved by Kim, 2026-03-03)\n\n{en}", "Kim"),
        ("# Q\nThe leadership team approved this policy on 2026-03-03.\n\n{en}", "The leadership team"),
        ("# Q\nKim signed off on this on 3 March 2026.\n\n{en}", "Kim"),
        ("# Q\n_Version 2, approved 2026-03-03, owner Kim_\n\n{en}", None),
        ("# Proposal writing policy\nAccepted by: Kim\n\n{en}", "Kim"),
        ("Standard quotes are valid for 7 days, as approved by Kim on 2026-03-03.", "Kim"),
        ("Kim approved a change on 2026-03-03: {en}", "Kim"),
        ("报价办法（王敏 2026-03-03 批准）\n\n{zh}", "王敏"),
        ("# 报价\n王敏批准，2026-03-03\n\n{zh}", "王敏"),
        ("# 报价\n审核：李雷　批准：王敏\n\n{zh}", "王敏"),
        ("# 报价\n本政策由王敏于2026年3月3日确认并生效。\n\n{zh}", "王敏"),
        ("# 报价\n王敏已签字同意\n\n{zh}", "王敏"),
        ("# 报价\n批准人 王敏\n生效日期 2026-03-01\n\n{zh}", "王敏"),
        ("决定（王敏确认，2026-03-03）：{zh}", "王敏"),
        ("2026-03-03 王敏决定：{zh}", "王敏"),
    ],
)
def test_an_acceptance_is_read_however_it_is_put(tidy, source, acceptor):
    is_chinese = "{zh}" in source
    [row] = tidy(ZH if is_chinese else EN, {"q.md": source.format(en=NEW_EN, zh=NEW_ZH)}).entries
    assert (row.action, row.accepted_by) == ("replace", acceptor)
    assert row.new_text.rstrip(".。") == (NEW_ZH if is_chinese else NEW_EN).rstrip(".。")


@pytest.mark.parametrize(
    "source",
    [
        "# Q\nThe board has not approved this policy.\n\n{en}",
        "# Q\nThe board never approved this.\n\n{en}",
        "# Q\nSamples are free (approved by Kim).\n\n{en}",
        "# 报价\n超过五万元，王敏批准。\n\n{zh}",
        "# 报价\n最终由王敏决定：\n\n{zh}",
        "# 报价\n审核：李雷\n\n{zh}",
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
    tidied = tidy(ZH if "{zh}" in source else EN, {"q.md": source.format(en=NEW_EN, zh=NEW_ZH)})
    assert actions(tidied) == ["confirm"]


@pytest.mark.parametrize(
    ("source", "action"),
    [
        ("Orion was delivered and closed on 15 February 2026.", "history"),
        ("Orion is closed.", "history"),
        ("# Closed projects\n\n- Vega\n- Orion (February 2026)", "history"),
        ("# 已结项项目\n\n- 星河项目（2026-02）", "history"),
        ("# Orion\nStatus: closed", "history"),
        ("# Orion\nThe project ended in February 2026.", "history"),
        ("We closed the Orion project on 2026-02-15.", "history"),
        ("Project Orion is no longer active.", "history"),
        ("星河已于 2026-02-15 结项。", "history"),
        ("# 星河\n状态：已结项", "history"),
        ("我们已于 2026-02-15 关闭星河项目。", "history"),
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


@pytest.mark.parametrize(
    ("entry", "statement", "action"),
    [
        ("We send the report every two weeks", "We send the report every week.", "replace"),
        ("客户回访每两周一次", "客户回访每周一次。", "replace"),
        ("客户回访每周一次", "客户回访每两周一次。", "replace"),
        ("客户回访每周一次", "客户回访每周两次。", "replace"),
        ("密码每 90 天更换一次", "密码每 180 天更换一次。", "replace"),
        ("Backups run daily", "Backups run every 6 hours.", "replace"),
        ("Reports go out biweekly", "Reports go out every two weeks.", "keep"),
        ("客户回访每两周一次", "客户回访每 14 天一次。", "keep"),
        ("Backups run daily", "Backups run once a day.", "keep"),
        ("Use npm for the web app", "Use pnpm instead of npm for the web app.", "replace"),
    ],
)
def test_a_frequency_or_a_choice_is_a_value(tidy, entry, statement, action):
    assert actions(tidy(f"- {entry}", {"rules.md": OK + statement})) == [action]


def test_a_source_with_another_word_in_the_same_place_does_not_back_the_entry(tidy):
    assert actions(tidy("- 报价以美元计价", {"rules.md": OK + "报价以人民币计价。"})) != ["keep"]


@pytest.mark.parametrize(
    ("entry", "action"),
    [
        ("Billing tests: 40 of 60 done.", "confirm"),
        ("Migration is 80% done", "confirm"),
        ("迁移已完成 60%", "confirm"),
        ("访谈已完成 3/10", "confirm"),
        ("Billing tests: 60 of 60 done.", "history"),
        ("迁移已完成 100%", "history"),
    ],
)
def test_work_that_is_partly_done_is_not_finished(tidy, entry, action):
    assert actions(tidy(f"- {entry}")) == [action]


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


def test_a_confirm_row_says_what_depends_on_it(tidy):
    index = (
        "- Invoices are due within 30 days\n- Maybe offer a discount\n\n## Acme\n- The contact is in Leeds\n"
    )
    figure, suggestion, fact = (row.reason for row in tidy(index).entries)
    assert "the figure in “Invoices are due within …”" in figure
    assert "Nothing should depend on it" in suggestion
    assert "“Acme” waits on it" in fact
