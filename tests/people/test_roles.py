"""A person is found by a role, company or title that points to them alone."""

import pytest
from support import files_holding, texts

PEOPLE = {
    "陈力群": ["陈力群是鼎丰的采购总监", "陈力群不喝咖啡"],
    "王敏": ["王敏在星河零售做财务经理"],
    "王磊": ["王磊是我的主管"],
    "Ann Lee": ["Ann Lee is the head of procurement at Acme", "Ann Lee is allergic to peanuts"],
    "Tom Ito": ["Tom Ito is my manager", "Tom Ito is a cancer patient"],
    "Sara Kim": ["Sara Kim works at Acme as a lawyer"],
    "周凯": ["周凯：恒信科技 CTO"],
    "趙雲": ["華瑞的法務負責人是趙雲"],
    "Bob Stone": ["Bob Stone, Initech's treasurer, prefers calls"],
    "Priya Nair": ["Our accountant is Priya Nair"],
    "Omar Aziz": ["Omar joined Hooli as security lead"],
}


@pytest.fixture
def known(memory):
    for name, facts in PEOPLE.items():
        for text in facts:
            memory.remember(text, kind="person", subject=name)
    return memory


@pytest.mark.parametrize(
    ("question", "name"),
    [
        ("鼎丰的采购总监是谁", "陈力群"),
        ("陈总", "陈力群"),
        ("明天见陈总要注意什么", "陈力群"),
        ("鼎丰采购总监喝什么", "陈力群"),
        ("星河零售那边找谁", "王敏"),
        ("财务经理", "王敏"),
        ("给我的主管写封邮件", "王磊"),
        ("who runs procurement at Acme?", "Ann Lee"),
        ("lunch with Ms Lee", "Ann Lee"),
        ("Acme's lawyer", "Sara Kim"),
        ("book a room for my manager", "Tom Ito"),
        ("恒信科技的CTO是谁", "周凯"),
        ("联系周总", "周凯"),
        ("华瑞法务负责人", "趙雲"),
        ("Initech's treasurer", "Bob Stone"),
        ("who is our accountant?", "Priya Nair"),
        ("the security lead at Hooli", "Omar Aziz"),
        ("陳力群", "陈力群"),
        ("赵云", "趙雲"),
        ("写一下本周总结", None),
        ("这周工作很忙", None),
        ("每周经理例会几点", None),
        ("who broke the security tests?", None),
        ("王总", None),
        ("鼎丰的合同什么时候到期", None),
        ("who do I know at Acme?", None),
        ("which package manager do we use?", None),
        ("who is allergic to peanuts?", None),
        ("who is a cancer patient?", None),
        ("谁不喝咖啡", None),
    ],
)
def test_a_person_is_served_when_the_question_points_to_them_alone(known, question, name):
    assert sorted(texts(known.recall(question))) == sorted(PEOPLE.get(name, []))


def test_forgetting_a_person_reaches_their_name_in_the_other_script(memory, home):
    memory.remember("陈力群是鼎丰的采购总监", kind="person", subject="陈力群")
    id = memory.remember("预算规则", body="每季度核对。\n\n陳力群不同意。").record_id
    memory.forget(person="陈力群")
    assert memory.show(id).body == "每季度核对。" and files_holding(home, "力群") == []
