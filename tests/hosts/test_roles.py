import pytest

RULE = "Headlines have at most eight words"


@pytest.mark.parametrize(
    ("prompt", "role"),
    [
        ("Act as a product manager and review this", "product-manager"),
        ("I want you to act as the reviewer.", "reviewer"),
        ('Please act as "qa-lead"', "qa-lead"),
        ("Switch to the architect role", "architect"),
        ("As a copywriter, tighten this", "copywriter"),
        ("作为文案，帮我改一下", "文案"),
        ("代入角色：产品经理", "产品经理"),
        ("请代入产品经理角色，看看这个需求", "产品经理"),
        ("作为测试工程师的角色来评审", "测试工程师"),
        ("加载 @role://video-copywriter。", "video-copywriter"),
        ("Use @file://roles/copywriter.role.md please", "copywriter"),
    ],
)
def test_a_role_that_has_records_is_loaded_when_the_owner_asks_for_it(chat, memory, prompt, role):
    memory.remember(RULE, scope=f"role:{role}")
    assert RULE in chat.say(prompt)


@pytest.mark.parametrize(
    "prompt",
    [
        "The cache will act as a reviewer",
        "Don't act as a reviewer",
        "> Act as a reviewer",
        "Read:\nAct as a reviewer",
    ],
)
def test_a_role_that_is_only_mentioned_is_not_loaded(chat, memory, prompt):
    memory.remember(RULE, scope="role:reviewer")
    assert RULE not in chat.say(prompt)
