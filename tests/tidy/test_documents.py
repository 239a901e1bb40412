"""Word, PDF, Excel, CSV and HTML as sources and as evidence, and the owner saying which of them count."""

import subprocess
import sys
from pathlib import Path

import pytest
from mcp.types import ElicitResult
from support import codes, command_json, mcp_session, repository, texts
from tidy.documents import excel, pdf, word, zipped
from tidy.wordings import EN, NEW_EN, OK, actions, only

APPROVAL = OK.strip()
DOCUMENTS = {
    "a.docx": (lambda: word(APPROVAL, NEW_EN), "paragraph 2", None),
    "b.docx": (
        lambda: word(APPROVAL, table=[("Item", "Rule"), ("Standard quotes", "valid for 7 days")]),
        "table 1, row 2",
        None,
    ),
    "a.pdf": (
        lambda: pdf(APPROVAL, "Samples are free. Standard quotes are\nvalid for 7 days."),
        "page 2",
        None,
    ),
    "a.xlsx": (
        lambda: excel(
            "Terms", [("Item", "Rule", "Approver"), ("Standard quotes", "valid for 7 days", "Dana Wu")]
        ),
        "sheet Terms, row 2",
        None,
    ),
    "a.csv": (lambda: 'Item;Rule;Approver\nStandard quotes;"valid for 7 days";Dana Wu\n', None, 2),
    "a.html": (
        lambda: f"<style>p {{}}</style><p>{APPROVAL}\n<p>Standard <b>quotes</b> are valid for 7&nbsp;days.",
        None,
        2,
    ),
}
NOTICE = "关于印发《收费办法》的通知\n第一条 日费率为9000元。\n第二条 本办法自2026年1月1日起施行。"


@pytest.mark.parametrize("name", DOCUMENTS)
def test_a_document_replaces_an_entry_and_is_cited_by_its_place(memory, tidy, name):
    content, place, line = DOCUMENTS[name]
    row = only(tidy(f"- {EN}", {name: content()}, apply=True))
    assert (row.action, row.accepted_by, row.source[0].place, row.source[0].line) == (
        "replace",
        "Dana Wu",
        place,
        line,
    )
    assert "<" not in row.new_text
    assert texts(memory.recall("quotes")) == [row.new_text]
    assert (place or f"{name}:{line}") in Path("MEMORY.md").read_text()


@pytest.mark.parametrize("name", DOCUMENTS)
def test_a_quote_from_a_document_is_checked(memory, write, name):
    content, place, _ = DOCUMENTS[name]
    cited = {"type": "file", "path": str(write(name, content()))}
    memory.remember("Quotes last a week", source=[cited | {"quote": "valid for 7 days"}])
    assert (memory.records()[0].source[0].verified, memory.records()[0].source[0].place) == (True, place)
    wrong = [cited | {"quote": "valid for 9 days"}]
    refused = memory.agent("a").propose(
        "Quotes last 9 days", source=wrong, score=9, write_reason="For new quotes"
    )
    assert codes(refused) == ["quote_not_found"]


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (0.07, "0%", "7%"),
        (0.125, "0.00%;[Red]-0.00%", "12.5%"),
        (1500, '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\)', "$1500"),
        (9000, "[$¥-804]#,##0", "¥9000"),
        (30, 'General"天"', "30天"),
        (46023, 'yyyy"年"m"月"d"日"', "2026-01-01"),
        (9000, '0,"k"', "9000"),
    ],
)
def test_a_figure_in_excel_has_the_unit_that_its_cell_shows(tidy, value, number_format, shown):
    book = excel("Terms", [("Prepayment discount", value)], number_format=number_format)
    row = only(tidy("- The prepayment discount is 5%", {"a.xlsx": book}))
    assert row.source[0].quote == f"Prepayment discount\t{shown}"


def test_a_figure_in_excels_old_format_has_its_unit_too(tidy):
    index = "- The prepayment discount is 5%\n- The setup fee is $900\n- Quote validity: 14 days\n"
    rows = tidy(index, {"a.xls": Path(__file__).with_name("rates.xls").read_bytes()}).entries
    assert [row.source[0].quote.partition("\t")[2] for row in rows] == ["7%", "$1500", "30 days"]


def test_an_article_does_not_stand_under_the_lead_in_of_the_one_before(tidy):
    law = word("第一条 员工不得有下列行为：", "（一）迟到；", "第二条 员工可以每周在家办公一天，由主管安排。")
    row = only(tidy("- 每周能在家办公", {"a.docx": law}))
    assert ("在家办公" in row.reason, "不得" in row.reason) == (True, False)


def test_a_lead_in_ends_where_the_list_around_it_goes_on(tidy):
    rules = word(
        "（一）出差时不得报销：", "1、烟酒；", "2、景点门票；", "（二）员工可以每周在家办公一天，由主管安排。"
    )
    inside, after = tidy("- 能报景点的门票\n- 每周能在家办公", {"a.docx": rules}).entries
    assert ("不得" in inside.reason, "在家办公" in after.reason, "不得" in after.reason) == (
        True,
        True,
        False,
    )


def test_a_list_that_counts_on_from_another_keeps_its_own_lead_in(tidy):
    rules = word("员工应当：", "1、按时打卡；", "员工不得：", "2、迟到；", "3、每周在家办公一天；")
    assert "不得" in only(tidy("- 每周能在家办公", {"a.docx": rules})).reason


def test_a_range_that_the_line_cuts_is_read_whole(tidy):
    row = only(tidy("- Quotes are valid for 7-10 days.", {"a.pdf": pdf("Quotes are valid for 7-\n10 days.")}))
    assert (row.action, row.source[0].quote) == ("keep", "Quotes are valid for 7-10 days.")


def test_a_figure_that_a_contract_gives_twice_finds_its_passage(tidy):
    bylaws = word(
        "An officer who fills a vacancy shall serve for the remainder of the term.",
        "The officers are elected by the Board, and each shall serve in office for one (1) year from then on.",
    )
    assert only(tidy("- Officers serve for one year", {"a.docx": bylaws})).source[0].place == "paragraph 2"


def test_a_page_number_below_a_running_header_does_not_cut_a_sentence(tidy):
    bodies = ["Samples are free.\nStandard quotes are", "valid for 7 days.", "Tea is free."]
    pages = [f"Acme\nSales handbook\n{at}\n{each}\nSee part {at}.\n" for at, each in enumerate(bodies, 41)]
    pages[0] = pages[0].replace("\nSee part 41.", "")
    assert only(tidy(f"- {EN}", {"a.pdf": pdf(*pages)})).source[0].quote == NEW_EN


def test_an_edited_document_is_parsed_once_and_withholds_only_what_it_lost(memory, write, home):
    def recall():
        code = f"import sys, memvet; m = memvet.Memory({str(home)!r}, 'atlas'); "
        code += "print(len(m.recall('quotes').hits), len(m.recall('samples').hits), 'docx' in sys.modules)"
        return subprocess.run(
            [sys.executable, "-c", code], capture_output=True, text=True, check=True
        ).stdout.split()

    write("a.docx", word(NEW_EN, "Samples are free of charge."))
    for text in (NEW_EN, "Samples are free of charge."):
        memory.remember(text, source=[{"type": "file", "path": "a.docx", "quote": text}])
    assert recall() == ["1", "1", "False"]
    write("a.docx", word("A new preface.", NEW_EN))
    assert [recall(), recall()] == [["1", "0", "True"], ["1", "0", "False"]]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.pdf", lambda: pdf(""), "scan"),
        ("a.pdf", lambda: pdf(NEW_EN, password="x"), "encrypted"),
        ("a.pdf", lambda: pdf(NEW_EN)[:200], "damaged"),
        ("a.docx", lambda: word(NEW_EN)[:900], "damaged"),
        ("a.docx", lambda: zipped({"word/document.xml": b" " * 60_000_000}), "unpacks past"),
        (
            "a.xlsx",
            lambda: excel("A", [("a",)], '<row r="999999"><c r="XFD999999"><v>1</v></c></row>'),
            "unpacks past",
        ),
    ],
)
def test_a_document_that_cannot_be_read_is_a_gap_with_its_cause(tidy, name, content, cause):
    tidied = tidy(f"- {EN}\n", {name: content()}, apply=True)
    assert (cause in tidied.gaps[0].reason, only(tidied).finding) == (True, "gap")
    assert Path("MEMORY.md").read_text() == f"- {EN}\n"


def test_an_unsourced_entry_names_the_source_that_could_not_be_read(tidy):
    assert (
        "scan.pdf could not be read"
        in only(tidy(f"- {EN}", {"scan.pdf": pdf(""), "a.md": "Tea is free."})).reason
    )


@pytest.mark.parametrize(
    "source",
    [
        NOTICE,
        "# 收费\n已评审通过\n\n日费率为9000元。",
        "# 周会\n## 会议决议\n1. 日费率为9000元。\n2. 样品免费。",
    ],
)
def test_a_source_counts_once_the_owner_says_so(tidy, source):
    row = only(tidy("- 日费率 8000 元。", {"fees.md": source}))
    assert (row.finding, "--accepted" in row.reason) == ("unaccepted", True)
    [row] = command_json("tidy", "MEMORY.md", "--accepted", "docs")["entries"]
    assert (row["action"], row["new_text"]) == ("replace", "日费率为9000元。")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.md", lambda: "《收费办法》已作废\n日费率 8000 元。"),
        ("a.md", lambda: "收费办法（征求意见稿）\n日费率 8000 元。"),
        ("a.md", lambda: "本办法已于2026年1月1日废止。\n日费率 8000 元。"),
        ("a.md", lambda: "This policy was withdrawn on 1 January 2026.\n\n日费率 8000 元。"),
        ("a.docx", lambda: word("收费办法", "日费率 8000 元。", header="DRAFT")),
        ("a.html", lambda: "<h1>收费办法（已废止）</h1><p>日费率 8000 元。"),
    ],
)
def test_a_source_that_calls_itself_a_draft_or_void_does_not_count(tidy, name, content):
    assert actions(tidy("- 日费率 8000 元。", {name: content()}, accepted=["docs"])) == ["confirm"]


def test_taking_a_rows_passage_replaces_the_entry_and_makes_its_source_count(memory, tidy):
    fee, _ = tidy(
        "- 日费率 8000 元。\n- 账期为 60 天。\n", {"fees.md": NOTICE + "\n第三条 账期为 30 天。"}
    ).entries
    memory.accept(fee.id, text=fee.source[0].quote)
    [record] = memory.records()
    assert (record.source[0].verified, texts(memory.show(record.id).history)) == (True, ["日费率 8000 元。"])
    assert "## 当前规则\n\n- 日费率为9000元。" in Path("MEMORY.md").read_text()
    assert actions(memory.tidy("MEMORY.md", ["docs"])) == ["replace"]


@pytest.fixture
def counted(memory, tidy):
    """The rows that still wait, once the owner has said on the first that fees.md counts."""
    sources = {"fees.md": NOTICE + "\n第三条 账期为 30 天。", "trips.md": "住宿标准为 600 元。"}
    fee, *rest = tidy("- 日费率 8000 元。\n- 账期为 60 天。\n- 住宿标准为 500 元。\n", sources).entries
    memory.accept(fee.id, text=fee.source[0].quote)
    return [row.id for row in rest]


def test_a_source_that_counts_on_one_row_counts_on_the_cards_other_rows(memory, counted):
    memory.accept(*counted)
    assert sorted(texts(memory.records())) == ["日费率为9000元。", "账期为 30 天。"]
    assert texts(memory.records(status="candidate")) == ["住宿标准为 500 元。"]
    assert "- 账期为 30 天。 — 来源：docs/fees.md:4" in Path("MEMORY.md").read_text()


def test_an_answer_that_was_given_before_the_source_counted_is_still_about_the_entry(memory, counted):
    memory.confirm(counted[0])
    assert texts(memory.recall("账期")) == ["账期为 60 天。"]
    memory.undo()
    memory.accept(counted[0], unconfirmed=True)
    assert texts(memory.records(status="candidate")) == ["账期为 60 天。"]


def test_undoing_the_row_takes_back_that_its_source_counts(memory, counted):
    memory.undo()
    memory.accept(counted[0])
    assert (memory.records(), texts(memory.records(status="candidate"))) == ([], ["账期为 60 天。"])


def test_the_owner_takes_a_passage_in_the_chat(write):
    async def answer(context, asked):
        return ElicitResult(action="accept", content={"decision": "take"})

    write("MEMORY.md", f"- {EN}\n")
    write("terms.pdf", pdf(NEW_EN))
    with mcp_session(cwd=repository(Path.cwd()), elicitation_callback=answer) as session:
        session.call("tidy", file="MEMORY.md", source=["terms.pdf"])
        session.call("review")
    assert f"- {NEW_EN} — source: terms.pdf, page 1" in Path("MEMORY.md").read_text()


def test_a_source_holds_until_the_day_on_which_it_says_that_it_ends(tidy):
    source = {"a.md": "本办法自2099年1月1日起废止。\n日费率 8000 元。"}
    assert actions(tidy("- 日费率 8000 元。", source)) == ["keep"]


@pytest.mark.parametrize(
    ("entry", "source", "finding"),
    [
        ("住宿标准 500 元。", "总监出差时：\n- 住宿标准 800 元。", "narrower"),
        (EN, "# Terms\n## For resellers\nQuotes are valid for 7 days.", "narrower"),
        (EN, "If the client is new:\n- Quotes are valid for 7 days.", "narrower"),
        (EN, "# Terms\n## Globex\nQuotes are valid for 7 days.", "narrower"),
        (EN, "# Terms\n## Globex Ltd\n### Quotes\nQuotes are valid for 7 days.", "narrower"),
        (EN, "# Globex terms\nQuotes are valid for 7 days.", "narrower"),
        ("账期为 60 天。", "# 商务条款\n## 恒远\n账期为 90 天。", "narrower"),
        (f"Intro\n## Globex\n- {EN}", "Quotes are valid for 7 days.", "unclear"),
        (f"Intro\n## Globex\n- {EN}", "# Terms\n## Globex\nQuotes are valid for 7 days.", "changed"),
        (EN, "# Northwind Sales Policy\n## Pricing\nQuotes are valid for 7 days.", "changed"),
        ("账期为 60 天。", "# 恒远公司财务制度\n## 二、付款与结算\n账期为 90 天。", "changed"),
        ("账期为 60 天。", "经王敏批准。\n\n- 账期为 90 天。", "changed"),
        ("账期为 60 天。", "商务条款\n\n恒远\n\n账期为 90 天。", "narrower"),
        ("账期为 60 天。", "- 样品免费\n- 账期为 90 天", "changed"),
        ("账期为 60 天。", "# 月度例会\n## 议定事项\n账期为 90 天。", "changed"),
        (EN, "# Terms\n## Rules for quotes\nQuotes are valid for 7 days.", "changed"),
    ],
)
def test_a_passage_under_a_condition_or_a_name_replaces_no_rule_that_lacks_it(tidy, entry, source, finding):
    assert tidy(f"- {entry}", {"a.md": source}, accepted=["docs"]).entries[-1].finding == finding


def test_a_passage_is_taken_with_the_name_that_it_stands_under(memory, tidy):
    tidy(f"- {EN}", {"a.md": "# Terms\n## Globex\nQuotes are valid for 7 days."}, accepted=["docs"])
    [row] = memory.inbox()[0].changes
    memory.accept(row.id, text="Globex: Quotes are valid for 7 days.")
    assert memory.records()[0].source[0].line == 3


@pytest.mark.parametrize(
    ("entry", "passages", "meant"),
    [
        (
            "The boss has to OK a trip ahead of time",
            ["Time sheets are due on Friday.", "Travel requires a manager's approval in advance."],
            1,
        ),
        (
            "Parking permits last a year",
            [
                "Library Cards",
                "They are renewed after 6 months.",
                "Parking Permits",
                "They are renewed after 2 years.",
            ],
            3,
        ),
        ("一年涨两次工资", ["一年内两次迟到的，给予警告。", "公司每年组织一次薪资调整。"], 1),
    ],
)
def test_a_passage_is_found_in_other_words_and_by_the_title_above_it(tidy, entry, passages, meant):
    row = only(tidy(f"- {entry}", {"a.docx": word(*passages)}, accepted=["docs"]))
    assert [each.quote for each in row.source[:1]] == [passages[meant]]


def test_a_row_shows_the_passages_that_are_nearly_as_close_and_takes_only_the_first(memory, tidy):
    passages = ["Guests sign the book at the desk.", "Guests leave their coats at the desk."]
    row = only(tidy("- Guests report to the desk first", {"a.docx": word(*passages)}, accepted=["docs"]))
    assert sorted(each.quote for each in row.source) == sorted(passages)
    memory.accept(row.id, text=row.source[0].quote)
    assert [each.quote for each in memory.records()[0].source] == [row.source[0].quote]


def test_a_closed_project_needs_no_noun_in_its_source(tidy):
    assert actions(tidy("- Orion 项目：不得使用外部材料。", {"a.md": "Orion 在 2026-03-30 结项。"})) == [
        "history"
    ]


def test_a_suggestion_is_for_whoever_accepted_the_rule_to_decide(tidy):
    row = only(tidy("- 建议把报价有效期延长到 30 天", {"a.md": "批准人：林\n\n标准报价有效期为 7 天。"}))
    assert "林 should decide" in row.reason
