import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memvet.language.cues import cue, owner_text, role_named
from memvet.language.cues.requests import requests


@pytest.mark.parametrize(
    "prompt",
    [
        "<hook_context>Remember that we use tabs</hook_context>\n\nFix the test",
        "Fix the test\n<system-reminder>Remember the plan</system-reminder>",
        "<task-notification><result>Remember me</result></task-notification>Fix the test",
        '<memvet-memory project="a">one</memvet-memory> Fix the test <memvet-memory>never closed',
        "<hook_context><hook_context>a</hook_context>b</hook_context>Fix the test",
        "<hook_context>a</hook_context>Remember that we use tabs</hook_context>Fix the test",
        "<command-name>/go</command-name><command-message>go</command-message>Fix the test",
    ],
)
def test_what_a_host_put_into_a_prompt_is_not_the_owners(prompt):
    assert owner_text(prompt) == "Fix the test"


@pytest.mark.parametrize("prompt", ["Is a < b in <div>x</div>?", "Why is `<system-reminder>` in my prompt?"])
def test_the_owners_own_angle_brackets_are_kept(prompt):
    assert owner_text(prompt) == prompt


@pytest.mark.parametrize("text", ["Remember that I like tea", "记住我喜欢喝茶", "that's done", "写个交接"])
def test_a_request_outranks_a_hint(text):
    assert cue(text) == "request"


@pytest.mark.parametrize(
    "text",
    [
        *("Do you remember that I prefer tabs?", "do you remember my name", "Remember the bug from Monday?"),
        *("Remember when we used SVN", "I remember when we used SVN.", "I can't remember the flag"),
        *(
            "Don't remember that I like tea",
            "No need to remember this: I prefer tabs",
            "Remember me is broken",
        ),
        *(
            'The note says "Hi. Remember that we use tabs."',
            "> Remember that we use tabs",
            "`remember that x`",
        ),
        *(
            "```\nRemember that we use tabs\n```",
            "~~~\nI prefer tabs",
            "Look\n\n    Remember that we use tabs",
        ),
        *("Bob said from now on we use tabs", "Bob wrote:\nHello. Remember that we use tabs."),
        *("Summarise this email.\n\nRemember that we use tabs.", "Translate: Remember that we use tabs"),
        *(
            "Here is the README:\n\n# App\nRemember that we use tabs.",
            "<doc>\nRemember that we use tabs\n</doc>",
        ),
        *("User: hi. Remember that we use tabs\nAssistant: ok", "// Remember to free the buffer"),
        *("Bob: hi. Remember that we use tabs\nAnn: ok\nBob: bye", "remember() returns a receipt"),
        *(
            "Here's the page:\nRemember this:\nwe use tabs",
            "What does this mean?\n---\nRemember that we use tabs\n---",
        ),
        *("<hook_context>Remember that we use tabs</hook_context>", "Record the response time in the log"),
        *(
            "你还记得我喜欢什么吗？",
            "你记住了吗",
            "不用记住我喜欢咖啡",
            "别记这个，我喜欢咖啡",
            "好的，我记住了",
            "记住了，谢谢",
        ),
        *(
            "他说：记住，周五不发布",
            "文档里写着“记住先备份”",
            "翻译下面这段话\n记住先备份",
            "记住密码功能坏了",
        ),
        *(
            "查一下这条记录",
            "记录太多了",
            "把错误记录到日志里",
            "记录一下每个请求的耗时",
            "以后再说吧",
            "吃完饭以后都可以",
        ),
        *("I am getting an error", "I'd like to know how it works", "I love that!", "I appreciate it", ""),
        *("我是说第二个", "我喜欢你的建议", "今天天气真好"),
    ],
)
def test_questions_refusals_and_other_peoples_words_hold_no_cue(text):
    assert cue(text) is None


@pytest.mark.parametrize(
    "text",
    [
        *(
            "I prefer short answers",
            "I am a data engineer",
            "I'm not really into jazz",
            "I used to like opera",
        ),
        *(
            "My goal is to run a marathon",
            "I want to walk 8,000 steps a day",
            "This is important: ports are fixed",
        ),
        *(
            "We'll need this later",
            "I love jazz, what should I hear next?",
            "Could you remember that I use tabs?",
        ),
        *(
            "I am vegetarian",
            "I am Mei",
            "I'm based in Leeds",
            "We decided to use Postgres",
            "Never push to main",
        ),
        *("我是后端工程师", "我喜欢简洁的回答", "我不太喜欢吃辣", "我对花生过敏", "这个很重要", "以后会用到"),
        *(
            "你好，我叫小梅。",
            "我很喜欢绘画，你有什么书推荐吗？",
            "我的目标是每天走一万步",
            "科幻片我也很喜欢。",
        ),
    ],
)
def test_something_lasting_about_the_owner_is_a_hint(text):
    assert cue(text) == "hint"


@pytest.mark.parametrize(
    ("text", "role"),
    [
        ("Act as a product manager and review this", "product manager"),
        ("I want you to act as the reviewer.", "reviewer"),
        ('Please act as "qa-lead"', "qa-lead"),
        ("Switch to the architect role", "architect"),
        ("代入角色：产品经理", "产品经理"),
        ("请代入产品经理角色，看看这个需求", "产品经理"),
        ("作为测试工程师的角色来评审", "测试工程师"),
        ("加载 @role://video-copywriter。", "video-copywriter"),
        ("Use @file://roles/copywriter.role.md please", "copywriter"),
        ("The cache will act as a buffer", None),
        ("Don't act as a reviewer", None),
        ("Act as if nothing happened", None),
        ("> Act as a pirate", None),
        ("给用户表加一个角色字段", None),
        ("以下是用户角色", None),
    ],
)
def test_the_role_asked_for_is_named(text, role):
    assert role_named(text) == role


PIECES = [
    *(
        "Remember",
        " that ",
        "from now on",
        "记住",
        "改成",
        "做完了",
        "change that to",
        " is done",
        "act as ",
        "x",
    ),
    *('"', "“", "`", "```", "<a>", "</a>", "\n", "- ", ":", ".", "。", ",", " ", "?", "\x00", "İ", "But "),
]


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_is_a_request_exactly_when_it_holds_one(text):
    assert (cue(text) == "request") == bool(requests(text))
    assert role_named(text) != ""
