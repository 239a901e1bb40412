import pytest


@pytest.mark.parametrize(
    "text",
    [
        "uv, not pip",
        "leave the fixtures alone!!",
        "fix the footer link. also we use tabs in this repo",
        "queries belong in the repository layer",
        "I really prefer short commit messages",
        "wrong runner, it's vitest",
        "get my ok before editing",
        "每做完一个接口就跑一遍 lint",
        "公共类型一律放 shared 目录",
        "把登录的报错看一下。回复写中文",
        "部署我自己来，你只管改代码",
    ],
)
def test_a_message_that_may_last_is_hinted_at(memory, text):
    assert memory.observe(text).cue == "hint"


@pytest.mark.parametrize(
    "text",
    [
        "run the tests",
        "nope, the spinner still hangs",
        "don't touch the css yet",
        "why does this always fail?",
        'the linter says "never use the index as a key"',
        "what is this:\nWarning: keys must be unique, never use the index",
        "Not working at all",
        "Warning: keys must be unique, never use the index",
        "我是不是漏了一步",
        "不对，还是白屏",
        "这个图标不要了",
    ],
)
def test_a_passing_message_is_not(memory, text):
    assert memory.observe(text).cue is None
