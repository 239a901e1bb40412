"""Whatever comes in gives a result or a clear error, and what is past a limit is refused in little memory."""

import json
import resource
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import WORTHY, command, command_json, relayed

from memvet import MemvetError
from memvet.model.drafts import STORED

JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=12),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["type", "quote", "path", "x"]), inner)
    ),
    max_leaves=6,
)
DATES = st.lists(
    st.sampled_from([*"0129-/.:T Z+年月日", "2026", "9999", "0000", "12", "31", "May", "２"]), max_size=10
).map("".join)
YAML = st.lists(
    st.sampled_from([*"[]{}:,-&*!|>'\"#%?\\\t\n \x00\x85", "---\n", "id", "source", "报", "\\U9", "!!x"]),
    max_size=6,
)


@settings(max_examples=150)
@given(st.dictionaries(st.sampled_from([*STORED, "action", "target", "request_id"]), JSON, max_size=3))
def test_any_arguments_give_an_outcome(memory, fields):
    sound = {"text": "A claim", "source": relayed("a quote"), **WORTHY}
    for outcome in (
        memory.agent("drafter").propose(**sound | fields),
        memory.remember(**{"text": "A fact"} | fields),
    ):
        assert (outcome.status == "refused") == bool(outcome.problems)


@settings(max_examples=200)
@given(DATES)
def test_any_date_is_read_or_refused(memory, written):
    outcome = memory.remember(f"Seen on {written}", observed_at=written, valid_until=written)
    assert {problem.code for problem in outcome.problems} <= {"bad_date"}
    with suppress(MemvetError):
        memory.recall("seen", as_of=written)


@settings(max_examples=120)
@given(st.lists(st.tuples(st.floats(0, 1), st.integers(0, 9), YAML.map("".join)), min_size=1, max_size=3))
def test_any_damage_to_a_record_file_is_reported_or_proposed_and_never_served(memory, damage):
    if not memory.records():
        memory.remember(
            "Quotes are valid for 7 days", tags=["sales"], valid_from="2026-01-01", source=relayed("a week")
        )
    (before,), (path,) = memory.records(), memory.home.glob("memory/projects/atlas/*.md")
    whole = text = path.read_text(encoding="utf-8")
    for where, length, junk in damage:
        at = int(where * len(text))
        text = text[:at] + junk + text[at + length :]
    path.write_text(text, encoding="utf-8")
    assert all(finding.line >= 1 for finding in memory.sync().findings)
    assert (memory.records(), path.read_text(encoding="utf-8")) == ([before], text)
    path.write_text(whole, encoding="utf-8")


def one_gigabyte():
    resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))


def huge(name, megabytes):
    with Path(name).open("wb") as file:
        file.truncate(megabytes << 20)
    return name


@pytest.mark.sqlite_alone
@pytest.mark.parametrize(
    ("arguments", "given", "limit"),
    [
        (["remember", "x" * 2_001], None, "2,000"),
        (["recall", "x" * 2_001], None, "2,000"),
        (["remember", "A fact", "--source", ("policy.md", 2_000), "--quote", "a long quote"], None, "10 MB"),
        (["import", ("memory.jsonl", 2_000)], None, "200 MB"),
        (["tidy", ("MEMORY.md", 2_000)], None, "MB"),
        (["propose"], json.dumps({"text": "x", "body": "x" * 65_537}), "64 KB"),
        (["propose"], json.dumps({"text": "x", "source": relayed("a quote") * 9}), "limit is 8"),
        (["propose"], '{"text":' + "[" * 100_000, "32"),
        (["propose"], '{"text":' + "[" * 33 + "]" * 33 + "}", "32"),
    ],
    ids=["text", "query", "source", "import", "tidy", "body", "evidence", "nesting-far", "nesting-just"],
)
def test_past_a_limit_comes_a_refusal_that_names_it(arguments, given, limit):
    arguments = [huge(*each) if isinstance(each, tuple) else each for each in arguments]
    answer = command_json(*arguments, input=given, preexec_fn=one_gigabyte)
    assert limit in answer["problems"][0]["message"]


@pytest.mark.sqlite_alone
def test_an_endless_standard_input_is_not_read_to_its_end():
    with Path("/dev/zero").open("rb") as endless:
        assert command("propose", stdin=endless, preexec_fn=one_gigabyte).returncode == 1
        assert command("hook", "claude-code", stdin=endless, preexec_fn=one_gigabyte).returncode == 0
