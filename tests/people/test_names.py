import re

import pytest
from support import codes, relayed


def is_served(memory, name, text):
    """An agent is given a person's record only where it names them."""
    memory.remember(f"{name} plays the cello", kind="person", subject=name)
    return bool(memory.agent("codex").recall(f"{text} | cello").hits)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Ann", "ask ann about it"),
        ("Ann", "Ann's birthday"),
        ("Ann", "我和Ann吃了饭"),
        ("Ann", "ＡＮＮ called"),
        ("Ann Lee", "lunch with Ann Monday"),
        ("José", "Jose is late"),
        ("Dr Okafor", "Okafor is away"),
        ("王伟", "昨天和王伟吃饭"),
        ("王小明", "小明来了"),
        ("王伟", "王伟明天来"),
        ("王伟", "王伟美国出差"),
        ("王建国", "建国喜欢什么"),
        ("Will", "Will is my manager"),
        ("Mark", "Send it to Mark"),
    ],
)
def test_a_question_that_names_a_person_finds_their_record(memory, name, text):
    assert is_served(memory, name, text)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Ann", "the annual plan"),
        ("Ann", "Joann is here"),
        ("Ann Lee", "Ann Wu is here"),
        ("Will", "it will rain"),
        ("Will", "Will you fix it?"),
        ("Mark", "Mark this as done"),
        ("Don", "Don't do that"),
        ("王伟", "王伟东是我的牙医"),
        ("王建国", "建国以来的数据"),
        ("王小明", "李小明来了"),
        ("王老师", "老师说可以"),
        ("明", "明天开会"),
        ("王伟", "这位国王很伟大"),
    ],
)
def test_a_name_is_not_found_in_other_words(memory, name, text):
    assert not is_served(memory, name, text)


def test_only_one_particular_person_is_nameable(memory):
    def is_refused(name):
        item = {
            "type": "fact",
            "text": f"{name} plays the cello",
            "source": relayed(f"{name} plays the cello"),
        }
        return "not_nameable" in codes(
            memory.agent("codex").propose_person(name, continuity="future_use", items=[item])
        )

    assert not any(
        map(is_refused, ["Ann", "An Wei", "A Ming", "Tom King, Jr.", "Mum", "王和平", "妈妈", "my landlord"])
    )
    assert all(
        map(
            is_refused,
            ["she", "a colleague", "Ann and Bob", "Ann, Bob", "王伟，李娜", "某人", "他", "王伟和李娜", "42"],
        )
    )


@pytest.mark.parametrize(
    ("prompts", "name"),
    [
        (["Ask Priya Nair about the Docker build"], "Priya Nair"),
        (["Priya said it is fine"], "Priya"),
        (["What did Marcus think?", "Waiting on Marcus again"], "Marcus"),
        (["帮我问一下，张敏说的方案"], "张敏"),
        (["明天找老王开会"], "老王"),
        (["明天和李经理开会"], "李经理"),
        (["周会由助理小美安排"], "小美"),
        (["Deploy Atlas with Python on Monday"], None),
        (["Is Grafbase up?", "We use Grafbase"], None),
        (["Refactor the parser", "Refactor it"], None),
        (["Make the heading say Invoices", "Invoices is too small"], None),
        (["Add a second Kysely migration"], None),
        (["小心点，先在小红书小范围测试"], None),
        (["周五马上发布，许多用户在等"], None),
    ],
)
def test_a_recurring_name_is_brought_up_only_if_it_is_a_persons(hooked, prompts, name):
    told = "\n".join(hooked.prompt(text, f"chat-{n}") for n, text in enumerate(prompts * 3))
    found = re.findall(r"(\w[\w ]*) has come up", told)
    assert set(found) == ({name} if name else set())


@pytest.mark.parametrize(
    ("claim", "said", "passed_on"),
    [
        ("met the CEO", "Bob told me that Ann met the CEO", True),
        ("met the CEO", "I heard Ann met the CEO.", True),
        ("met the CEO", 'Here is his mail: "Ann met the CEO on Monday"', True),
        ("见了老板", "听说王伟见了老板", True),
        ("lunch", "I had lunch with Ann, and she said that she is moving", False),
        ("吃了午饭", "和王伟吃了午饭，他说要搬家", False),
        ("写小说", "王伟在写小说", False),
        ("is my manager", "As I said, Ann is my manager", False),
    ],
)
def test_hearsay_is_told_from_the_owners_own_account(chat, claim, said, passed_on):
    name = "Ann" if said.isascii() else "王伟"
    record = chat.tell(name, said, text=f"{name} {claim}")
    assert (record.source[0].basis == "quoted_third_party") == passed_on


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("My manager is Sara Kim", "Sara Kim"),
        ("My sister Emma has diabetes", "Emma"),
        ("我的房东叫陈伟", "陈伟"),
    ],
)
def test_the_only_name_in_the_owners_record_makes_that_person_known(memory, text, name):
    assert memory.show(memory.remember(text, kind="person").record_id).subject == name


def test_the_owner_is_told_when_a_persons_record_names_nobody(memory):
    saved = memory.remember("The landlord is away in June", kind="person")
    assert [each.code for each in saved.receipt.warnings] == ["no_person"]
    named = memory.remember("The landlord is away in June", subject="Omar", replaces=saved.record_id)
    assert (named.receipt.warnings, memory.show(named.record_id).subject) == ([], "Omar")
