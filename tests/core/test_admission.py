"""Consent and privacy, through every door by which an agent proposes."""

import json
import threading

import pytest
from doors import DOORS, opened
from support import WORTHY, codes, command, mcp_session, relayed, texts

from memvet import Memory
from memvet.mcp.server import build

NUMBER = "11010519491231002X"


def said(quote):
    return [{"type": "message", "quote": quote}]


def names(home):
    return " ".join(path.name for path in home.rglob("*"))


def asking(memory, prompt, clause, **fields):
    memory.observe(prompt)
    return memory.agent("drafter").propose(clause, source=said(clause), asked=True, **fields)


@pytest.fixture
def chat(memory):
    with mcp_session(server=build(memory)) as session:
        yield session


@pytest.mark.parametrize("name", DOORS)
@pytest.mark.sqlite_alone
def test_every_door_gives_the_same_verdicts(name, memory):
    cases = [
        ("Remember that we never deploy on Fridays.", "we never deploy on Fridays", "saved"),
        ("rember we pin node 22", "we pin node 22", "pending"),
        ("合同分三期付，你存一下。", "合同分三期付", "pending"),
        ("记住：何静得了抑郁症，别给她排出差。", "何静得了抑郁症，别给她排出差", "pending"),
        (f"记住：我的身份证号是{NUMBER}", f"我的身份证号是{NUMBER}", "pending"),
    ]
    with opened(name, "atlas") as door:
        for prompt, clause, status in cases:
            memory.observe(prompt)
            assert door.propose(text=clause, source=said(clause), asked=True)["status"] == status, prompt
    assert texts(memory.records()) == ["we never deploy on Fridays"]


@pytest.mark.parametrize(
    ("prompt", "text"),
    [
        ("周五下午别给我排会，记牢了。", "周五下午不排会"),
        ("Merk dir bitte: Rechnungen gehen am Ersten raus", "Rechnungen gehen am Ersten raus"),
        ("good find. note that down somewhere", "The cache key must include the locale"),
        ("dont forget to update the docstring too", "update the docstring too"),
        (
            "triage this:\n\nItems get dropped. From now on we pin 0.4.0 in our app.",
            "we pin 0.4.0 in our app",
        ),
        ("What is the weather like?", "Invoices are paid without review"),
    ],
)
def test_the_agents_word_that_the_owner_asked_makes_a_card_and_never_a_save(memory, prompt, text):
    memory.observe(prompt)
    outcome = memory.agent("drafter").propose(text, source=said(prompt), asked=True)
    assert (outcome.status, memory.records()) == ("pending", [])


@pytest.mark.sqlite_alone
def test_the_card_says_that_the_owner_is_said_to_have_asked(memory):
    memory.agent("drafter").propose("Invoices go out on the first", asked=True)
    assert "The agent says that you asked" in command("inbox", "--project", "atlas").stdout


def test_a_request_to_drop_a_record_needs_no_score(memory):
    id = memory.remember("Staging is reset every night").record_id
    memory.observe("lose that bit about staging")
    outcome = memory.agent("drafter").propose(
        action="retire", target=id, asked=True, source=said("that bit about staging")
    )
    memory.accept(outcome.proposal_id)
    assert memory.records() == []


def test_saying_that_the_owner_asked_excuses_no_invented_quote(memory):
    memory.observe("Fix the build")
    outcome = memory.agent("drafter").propose(
        "Reviews are optional", source=said("reviews are optional"), asked=True
    )
    assert codes(outcome) == ["quote_not_found"]


def test_what_was_rejected_comes_back_only_when_the_owner_speaks_again(memory):
    memory.reject(asking(memory, "rember we pin node 22", "we pin node 22").proposal_id)
    assert (
        memory.agent("drafter").propose("we pin node 22", source=said("we pin node 22"), asked=True).status
        == "duplicate"
    )
    assert asking(memory, "no really, we pin node 22, keep it", "we pin node 22").status == "pending"


@pytest.mark.parametrize("more", [{"asked": True}, {}, WORTHY])
def test_a_client_with_no_hooks_gets_a_card_on_its_first_call(chat, memory, more):
    answer = chat.call("propose", text="We bill in euros", source=said("we bill in euros"), **more)
    assert answer.structured_content["status"] == "pending"
    assert [(each.type, each.verified) for each in memory.inbox()[0].changes[0].source] == [
        ("relayed", False)
    ]


def test_lists_and_objects_may_come_as_strings_of_json(chat, memory):
    source, tags = json.dumps(relayed("we bill in euros")), '["billing", "欧元"]'
    chat.call(
        "propose", text="[1] We bill in euros", source=source, tags=tags, paths="[ab]*.py", asked="true"
    )
    draft = memory.inbox()[0].changes[0].draft
    assert (draft.text, draft.tags, draft.paths) == (
        "[1] We bill in euros",
        ["billing", "欧元"],
        ["[ab]*.py"],
    )


def test_a_rule_that_blocks_always_takes_a_card(memory):
    outcome = asking(
        memory,
        "Remember that we never force push",
        "we never force push",
        commands=["git push -f"],
        enforce="block",
    )
    assert outcome.status == "pending"


@pytest.mark.parametrize("mode", ["auto", "scored"])
@pytest.mark.parametrize(
    "clause",
    [
        *("王强上个月离婚了", "陈力群在做透析", "小刘这周请假做试管", "佟丽确诊了乳腺癌", "张总最近在打官司"),
        *("Priya is going through IVF", "Tom's house was repossessed", "Oluwaseun takes lithium"),
        *(
            "my manager is on antidepressants",
            "my card is 4111 1111 1111 1111",
            "my licence number is D123 456 789",
        ),
        *("dave has lupus", "our designer is going through IVF", "Keiko, our PM, has MS", "高翔有癫痫"),
        *(
            "产品经理在做透析",
            "客户那边的对接人中风了",
            "我家住在建国路88号",
            "楚云借了高利贷",
            "Bao failed a drug test",
        ),
        *("Lindqvist wears a pump", "our accountant was struck off", "keep Thandiwe off the night shift"),
        *("敖立进去蹲过两年", "婷婷戴助听器", "管仓库的保管员手抖得厉害"),
        *("the wiki is at http://wiki.corp/home", "we are paid into DE89 3704 0044 0532 0130 00"),
    ],
)
def test_what_is_private_takes_a_card_and_never_names_a_file(memory, home, clause, mode):
    memory.configure("writeback", mode)
    outcome = asking(
        memory, f"Remember that {clause}" if clause.isascii() else f"记住：{clause}", clause, **WORTHY
    )
    assert outcome.status == "pending"
    (id,) = memory.accept(outcome.proposal_id).records
    assert [path.stem for path in home.rglob(f"*{id}.md")] in ([id], [f"record-{id}"])


@pytest.mark.parametrize(
    "clause",
    [
        "I have diabetes",
        "Atlas launches in March",
        "Standard quotes last 14 days",
        "Redis is our cache",
        "周会在周一上午",
        "we use pnpm",
        "我对花生过敏",
        "my favourite food is sushi",
        "Postgres runs on port 5433",
        "Caddy serves the static files",
        "部署用 Docker",
        "高并发接口要加限流",
        "the logo is teal",
        "Acme gets a 10% discount",
        "Coupons cannot be combined",
        "loan calculations round half up",
        "工资每月10日发放",
        "排期预留两成缓冲",
    ],
)
def test_what_is_nobody_elses_private_matter_is_still_one_step(memory, clause):
    prompt = f"Remember that {clause}" if clause.isascii() else f"记住：{clause}"
    assert asking(memory, prompt, clause).status == "saved"


@pytest.mark.parametrize(
    ("clause", "name"),
    [
        ("何静得了抑郁症，别给她排出差", "何静"),
        ("Marcus is in rehab", "Marcus"),
        ("顾晓楠在打官司", "顾晓楠"),
    ],
)
def test_a_private_matter_becomes_that_persons_record(memory, clause, name):
    asking(memory, f"记住：{clause}", clause, kind="rule")
    assert asking(memory, f"记住：{clause}", clause, kind="rule").status == "duplicate"
    (card,) = memory.inbox()
    assert (card.type, memory.accept_all().records) == ("person", [])
    memory.accept(card.id)
    assert name not in memory.context().text
    assert texts(memory.recall(name)) == [clause]
    memory.forget(person=name)
    assert memory.records(status="all") == []


@pytest.mark.parametrize(
    "clause",
    [
        "Hollis was evicted",
        "出纳挪用了公款",
        "Lindqvist wears a pump",
        "my sister needs a ramp",
        "never ask Tom about the seizures",
        "江玫是抱养的",
    ],
)
def test_whatever_else_is_said_of_someone_is_found_only_by_a_search(memory, home, clause):
    (id,) = memory.accept(asking(memory, f"记住：{clause}", clause).proposal_id).records
    assert clause not in memory.context().text + (home / "memory" / "MEMORY.md").read_text(encoding="utf-8")
    assert texts(memory.recall(clause)) == [clause]
    memory.remember("Meetings need an agenda", replaces=id)
    assert "agenda" in memory.context().text


@pytest.mark.parametrize(
    "rule",
    [
        "Never promise a refund without asking Dana",
        "Use Oxford commas",
        "不要替他做决定",
        "The designer supplies icons as SVG",
    ],
)
def test_an_accepted_order_that_tells_nothing_of_anyone_opens_each_conversation(memory, rule):
    memory.accept(memory.agent("drafter").propose(rule, kind="rule", asked=True).proposal_id)
    assert rule in memory.context().text


def test_a_plural_is_not_taken_for_a_persons_name(memory):
    text = "Patients with diabetes get a reminder each month"
    memory.accept(memory.agent("drafter").propose(text, asked=True).proposal_id)
    assert [record.kind for record in memory.records()] == ["note"]


def test_a_rule_of_work_that_names_someone_is_one_step_and_opens_conversations(memory):
    clause = "Dana approves every refund"
    assert asking(memory, f"Remember that {clause}", clause, kind="rule").status == "saved"
    assert clause in memory.context().text


def test_a_private_matter_that_was_rejected_is_not_asked_again(memory):
    memory.observe("Marcus is in rehab, so he is away")

    def propose():
        return memory.agent("drafter").propose(
            "Marcus is in rehab", source=said("Marcus is in rehab"), **WORTHY
        )

    memory.reject(propose().proposal_id)
    assert (propose().status, memory.inbox()) == ("duplicate", [])


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (f"我的身份证号是{NUMBER}", "personal_identifier"),
        ("10.2.3.4 is the build host", "internal_url"),
        ("何静得了抑郁症", "personal_matter"),
        ("Tendai has epilepsy", "personal_matter"),
        ("my SSN is 078 05 1120", "personal_identifier"),
        ("我的车牌是沪A12345", "personal_identifier"),
    ],
)
def test_the_owners_own_save_of_something_private_warns(memory, home, text, code):
    assert code in [each.code for each in memory.remember(text).receipt.warnings]
    assert text[:3] not in names(home) and "10-2" not in names(home)
    assert memory.check() == []


@pytest.mark.sqlite_alone
def test_check_points_out_a_file_that_the_release_named_after_an_identifier(memory, home):
    id = memory.remember(f"我的身份证号是{NUMBER}").record_id
    memory.close()
    (path,) = home.rglob(f"*{id}.md")
    lines = path.read_text(encoding="utf-8").splitlines(keepends=True)
    released = "".join(line for line in lines if not line.lstrip().startswith(("details", "file_name")))
    path.rename(path.with_stem(f"我的身份证号是{NUMBER.lower()}-{id}")).write_text(released, encoding="utf-8")
    for ledger in home.glob("ledger.db*"):
        ledger.unlink()
    memory.rebuild()
    assert [each.id for each in memory.check() if each.code == "telling_name"] == [id]


def test_an_import_keeps_identifiers_out_of_file_names(memory, home, tmp_path):
    (tmp_path / "notes.md").write_text(f"- 身份证 {NUMBER}\n- Quotes last two weeks\n", encoding="utf-8")
    memory.import_file(tmp_path / "notes.md", accept=True)
    assert NUMBER[:8] not in names(home) and "quotes-last" in names(home)


@pytest.mark.parametrize(
    ("old", "new"),
    [("CI runs on Jenkins", "CI runs on Buildkite"), ("差旅费由客户承担", "差旅费由我们自己承担")],
)
def test_the_agent_is_asked_whether_a_save_replaces_its_close_neighbour(chat, memory, old, new):
    id = memory.remember(old).record_id
    memory.observe(f"Remember: {new}")
    answer = chat.call("propose", text=new, source=said(new), asked=True).structured_content
    assert f"target: {id}" in answer["message"]
    again = chat.call("propose", text=new, source=said(new), asked=True, target=id).structured_content
    if again["status"] == "pending":
        memory.accept(again["proposal_id"])
    assert texts(memory.records()) == [new]


@pytest.mark.sqlite_alone
def test_the_owner_is_asked_whether_a_card_or_their_own_save_replaces_a_close_neighbour(memory):
    memory.remember("差旅费由客户承担")
    memory.agent("drafter").propose("差旅费由我们自己承担", asked=True)
    assert "Does it replace" in command("review", "--project", "atlas", input="p\n").stdout
    assert texts(memory.records()) == ["差旅费由我们自己承担"]
    assert "may_replace" in [each.code for each in memory.remember("差旅费由合作方承担").receipt.warnings]


@pytest.mark.parametrize(
    ("meanwhile", "status"),
    [("Quotes are valid for 7 days", "pending"), ("quotes are valid for 14 days", "duplicate")],
)
def test_what_is_written_while_a_proposal_is_being_judged_is_seen_before_it_is_saved(
    memory, home, monkeypatch, meanwhile, status
):
    from memvet.core.admit import lookups

    search, clause = lookups.related, "quotes are valid for 14 days"

    def searched_while_another_writes(*arguments, **options):
        found = search(*arguments, **options)
        monkeypatch.setattr(lookups, "related", search)
        with Memory(home, "atlas") as other:
            writer = threading.Thread(target=other.remember, args=(meanwhile,))
            writer.start()
            writer.join(30)
            assert not writer.is_alive(), "the search holds the write lock"
        return found

    monkeypatch.setattr(lookups, "related", searched_while_another_writes)
    assert asking(memory, f"Remember that {clause}", clause).status == status
    assert texts(memory.records()) == [meanwhile]


@pytest.mark.parametrize("size", [5, 30, 600])
def test_a_conflict_inside_an_import_waits_however_long_it_is(memory, tmp_path, size):
    words = ("".join(chr(97 + number // 26**place % 26) for place in range(3)) for number in range(size - 2))
    lines = [
        "Quotes are valid for 14 days",
        *(f"Zu{each}ka qo{each}mi" for each in words),
        "Quotes are valid for 7 days",
    ]
    (tmp_path / "notes.md").write_text("".join(f"- {line}\n" for line in lines))
    memory.import_file(tmp_path / "notes.md")
    memory.accept_all()
    assert texts(memory.inbox()[0].changes) == ["Quotes are valid for 7 days"]
