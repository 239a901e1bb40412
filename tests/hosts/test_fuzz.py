"""Whatever a host sends, a hook answers in JSON or not at all, and logs no failure."""

from hypothesis import given, settings
from hypothesis import strategies as st

TEXT = st.text(st.characters() | st.sampled_from("\ud800\x00/~.\n"), max_size=30)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXT,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(TEXT, inner, max_size=2),
    max_leaves=4,
)


def strung(*pieces):
    return st.lists(st.sampled_from(pieces) | TEXT, max_size=14).map(" ".join)


def fields(**likely):
    return st.fixed_dictionaries({}, optional={name: value | JSON for name, value in likely.items()})


PROMPT = strung(
    *(
        "Remember that",
        "记住：",
        "change that to",
        "is done",
        "act as",
        "@role://",
        "代入角色",
        "we use tabs",
    ),
    *("```", '"', "<memvet-memory>", "</hook_context>", "\n- ", "Ann Lee", "#评分:8", "?"),
)
SCRIPT = strung(
    *("memvet", "accept", "propose", "cd", "popd", "for", "in", "find", "-exec", "{}", "xargs", "git", "-C"),
    *("sed -i", "tar", "cp -t", "python -c", "bash -c", "sudo", "a=", "$a", "~x", ".memvet/a", "-", "''"),
    *("$(", "(", ")", "`", "'", '"', "\\", "|", ";", "\n", ">", ">&", "<<", "<<<", "END"),
)
CALL = fields(
    tool_name=st.sampled_from(["Bash", "Shell", "Write", "apply_patch", "mcp__memvet__propose"]),
    tool_input=fields(command=SCRIPT, file_path=TEXT, workdir=TEXT),
    tool_use_id=TEXT,
    tool_response=st.just("denied by your permission settings"),
)
PAYLOAD = fields(
    session_id=TEXT,
    cwd=TEXT,
    workspace_roots=st.lists(TEXT, max_size=2),
    prompt_id=TEXT,
    transcript_path=TEXT,
    prompt=PROMPT,
    source=TEXT,
    tool_calls=st.lists(CALL, max_size=2),
)


def failures(user):
    log = user / ".memvet/hooks.log"
    return log.read_text() if log.exists() else ""


@settings(max_examples=40)
@given(payload=PAYLOAD, call=CALL)
def test_no_payload_makes_a_hook_fail_or_write_memory(chat_in, host, memory, user, payload, call):
    chat = chat_in(host)
    for event in (chat.starting, chat.prompting, chat.using, "SubagentStart", "PostToolBatch"):
        chat.send(event, **payload, **call)
    assert failures(user) == ""
    assert memory.records() == memory.inbox() == []


@settings(max_examples=150)
@given(script=SCRIPT)
def test_nothing_that_follows_an_owners_command_hides_it_from_the_guard(chat_in, user, script):
    assert chat_in().run(f"memvet accept --all\n{script}")
    assert failures(user) == ""
