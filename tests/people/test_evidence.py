import pytest
from support import day


def meeting(chat, headline, field, quote, value):
    item = chat.item(headline, "interaction", quote=headline, **{field: value})
    item["source"].append({"type": "message", "quote": quote, "supports": [field]})
    return item


@pytest.mark.parametrize(
    ("field", "quote", "value"),
    [
        ("occurred_at", "today", "today"),
        ("occurred_at", "昨天", "昨天"),
        ("occurred_at", "this morning", day(0)),
        ("occurred_at", "yesterday about the budget", day(-1)),
        ("duration", "for an hour and a half", "90 minutes"),
        ("duration", "for 90 minutes", "PT1H30M"),
        ("duration", "for 45 minutes", "45"),
    ],
)
def test_a_time_may_be_quoted_briefly_and_given_in_another_form(chat, memory, field, quote, value):
    chat.say(f"I met Ann {quote}")
    memory.accept(chat.propose("Ann", meeting(chat, "I met Ann", field, quote, value))["proposal_id"])
    assert "said_on" not in memory.person("Ann").timeline[0].details


@pytest.mark.parametrize(
    ("said", "field", "quote", "value", "code"),
    [
        ("I met Ann once", "occurred_at", "today", "today", "quote_too_short"),
        ("I met Ann in room 2", "duration", "Ann in room 2", "2", "unsupported_field"),
        ("I met Ann. Bob said it took two hours.", "duration", "took two hours", "2h", "hearsay_as_event"),
    ],
)
def test_a_time_needs_the_owners_own_words_on_that_event(chat, said, field, quote, value, code):
    chat.say("It rains today")
    chat.say(said)
    assert chat.propose("Ann", meeting(chat, "I met Ann", field, quote, value))["codes"] == [code]


@pytest.mark.parametrize(
    ("said", "text"),
    [
        ("Tom told me he had lunch with Ann", "Tom had lunch with Ann"),
        ("Tom mentioned Ann flew to Paris", "Ann flew to Paris"),
        ("Ann flew to Paris, Tom says", "Ann flew to Paris"),
        ("Ann flew to Paris according to Tom", "Ann flew to Paris"),
        ("I heard from Tom that Ann flew to Paris", "Ann flew to Paris"),
        ("李娜提到Ann见了老板", "Ann见了老板"),
        ("Ann见了老板，这是李娜说的", "Ann见了老板"),
    ],
)
def test_hearsay_is_no_event_wherever_its_source_is_named(chat, said, text):
    chat.say(said)
    assert chat.propose("Ann", chat.item(text, "interaction"))["codes"] == ["hearsay_as_event"]


@pytest.mark.parametrize(
    ("said", "text", "type", "basis"),
    [
        ("Ann said she was free, so I had coffee with her", "Coffee with Ann", "interaction", None),
        ("Ann说她有空，所以我和她喝了咖啡", "和Ann喝了咖啡", "interaction", None),
        ("跟你说一下，我和Ann吃了饭", "和Ann吃了饭", "interaction", None),
        ("I met Ann at the cafe that Tom mentioned", "Met Ann at a cafe", "interaction", None),
        ("说实话，Ann很靠谱", "Ann很靠谱", "assessment", "user_assessment"),
        ("Ann is my closest friend", "Ann is my closest friend", "relationship", "user_assessment"),
        ("Ann is the owner", "Ann is the owner", "fact", None),
        ("Ann is in IT", "Ann is in IT", "fact", None),
        ("I called Ann yesterday", "Called Ann", "interaction", None),
        ("Ann came over", "Ann came over", "interaction", None),
        ("Ann rang. I will call her back tomorrow.", "Call with Ann", "interaction", None),
        ("I met Ann to plan next quarter, can you draft a note?", "Met Ann", "interaction", None),
        ("I was at lunch with Ann and she didn't eat", "Lunch with Ann", "interaction", None),
        ("Call with Ann about the next sprint", "Call with Ann", "interaction", None),
        ("Ann stopped by my desk", "Ann stopped by", "interaction", None),
        ("跟Ann聊了下周的计划", "跟Ann聊计划", "interaction", None),
        ("Whatever Bob says, Ann is reliable", "Ann is reliable", "assessment", "user_assessment"),
        ("Ann thinks fast and writes well", "Ann thinks fast", "assessment", "user_assessment"),
        ("Ann rang and said the lease is late", "Ann rang about the late lease", "interaction", None),
        ("昨天见了Ann，她说项目要延期到明年", "见了Ann，得知项目延期到明年", "interaction", None),
        ("Ann told me about her job over lunch", "Lunch with Ann", "interaction", None),
        ("I already mentioned that I had lunch with Ann", "Ann and I had lunch", "interaction", None),
        ("我昨天向Ann表示了感谢", "向Ann表示感谢", "interaction", None),
        ("Ann never says no, she is too agreeable", "Ann is too agreeable", "assessment", "user_assessment"),
        ('I think Ann is "super reliable"', "Ann is super reliable", "assessment", "user_assessment"),
        ("坦白说，我不太信任Ann", "不太信任Ann", "assessment", "user_assessment"),
        ("I haven't seen Ann since we had dinner in March", "Dinner with Ann", "interaction", None),
        ("好久没见Ann了，今天终于见了一面", "见了Ann", "interaction", None),
        ("I will meet Ann tomorrow", "A meeting with Ann is planned", "fact", None),
    ],
)
def test_the_owners_own_account_passes(chat, said, text, type, basis):
    chat.say(said)
    assert chat.propose("Ann", chat.item(text, type, basis=basis))["status"] == "pending"


@pytest.mark.parametrize(
    ("said", "text"),
    [
        ("I will meet Ann tomorrow", "Meeting with Ann"),
        ("Ann and I are going to have dinner", "Dinner with Ann"),
        ("I'm meeting Ann next week", "Meeting Ann"),
        ("Ann is my manager, but we never met", "Met Ann"),
        ("Should I have lunch with Ann?", "Lunch with Ann"),
        ("我明天要和Ann吃饭", "和Ann吃饭"),
        ("Ann cancelled our lunch", "Lunch with Ann"),
        ("I had no time to call Ann", "Called Ann"),
        ("我从来没见过Ann", "见过Ann"),
    ],
)
def test_a_planned_or_denied_meeting_is_no_interaction(chat, said, text):
    chat.say(said)
    assert chat.propose("Ann", chat.item(text, "interaction"))["codes"] == ["did_not_happen"]


@pytest.mark.parametrize("said", ["Ann says she is brilliant", "I think Tom said Ann is brilliant"])
def test_anothers_opinion_is_not_the_owners_assessment(chat, said):
    chat.say(said)
    item = chat.item("Ann is brilliant", "assessment", basis="user_assessment")
    assert chat.propose("Ann", item)["codes"] == ["wrong_basis"]


@pytest.mark.parametrize(
    ("said", "name"),
    [("Ann handles claims processing", "Ann"), ("李明会说日语", "李明"), ("our cfo is mark now", "Mark")],
)
def test_a_plain_fact_stays_the_owners_own(chat, said, name):
    assert chat.tell(name, said).source[0].basis == "reported_fact"


@pytest.mark.parametrize("name", ["the new guy", "the design team", "我的同事", "我们团队"])
def test_a_group_or_an_unnamed_colleague_gets_no_card(chat, name):
    chat.say(f"{name} moved to Leeds")
    assert chat.propose(name, chat.item(chat.last.text))["codes"] == ["not_nameable"]


def test_an_alias_that_the_owner_types_names_the_person(chat, memory):
    chat.tell("Ann Lee", "Ann Lee is my manager")
    memory.remember("Ann Lee is @alee on the tracker", kind="alias", subject="Ann Lee")
    assert "Ann Lee is my manager" in chat.recall("who is @alee?")


@pytest.mark.parametrize("said", ["I think Ann is careless", "我觉得Ann不太靠谱"])
def test_an_opinion_is_served_as_one_even_if_the_agent_called_it_a_fact(chat, said):
    chat.tell("Ann", said)
    assert "the owner's own assessment" in chat.session.call("recall", query="Ann").content[0].text


@pytest.mark.parametrize("said", ["Ann is annl and has diabetes", "Ann的账号是annl，她有糖尿病"])
def test_a_sentence_cannot_pass_as_an_alias(chat, said):
    chat.say(said)
    assert chat.propose("Ann", chat.item(said, "alias"))["codes"] == ["bad_value"]


def test_a_refusal_lists_the_cards_problems_with_those_of_its_items(chat):
    chat.say("Ann is my manager")
    items = chat.item("Ann is my tutor", quote="Ann is my tutor"), chat.item("Ann", quote="Ann")
    assert chat.propose("Ann", *items, continuity=None)["codes"] == [
        "missing_continuity",
        "quote_not_found",
        "bare_name",
    ]
