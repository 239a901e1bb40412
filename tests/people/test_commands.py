import json

import pytest
from click.testing import CliRunner

from memvet.cli.app import app


def run(*arguments, status=0):
    result = CliRunner().invoke(app, [*arguments, "--project", "atlas"], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


@pytest.mark.parametrize(
    ("language", "name", "heading"), [("en", "Ann Lee", "Timeline"), ("zh", "王伟", "时间线")]
)
def test_the_owner_adds_lists_shows_and_forgets_a_person(monkeypatch, language, name, heading):
    monkeypatch.setenv("MEMVET_LANG", language)
    assert "--kind person" in run("person", "list")
    for text in ("[bold]one\x1b[31m", "two"):
        run("remember", f"{name} {text}", "--kind", "person", "--subject", name)
    (listed,) = json.loads(run("person", "list", "--json"))["people"]
    assert (listed["name"], listed["current"]) == (name, 2)
    shown = run("person", "show", *name.split())
    assert heading in shown and "[bold]one\\x1b" in shown
    run("forget", "--person", name, "--yes")
    assert "unknown_person" in run("person", "show", name, "--json", status=1)


def test_the_owner_tells_namesakes_apart_by_id(chat):
    chat.tell("Ann", "Ann is my manager")
    dentist = chat.tell("Ann", "Ann is my dentist", person_id="new").details["person"]
    assert dentist in run("remember", "Ann has a dog", "--kind", "person", "--subject", "Ann", status=1)
    run("remember", "Ann has a dog", "--kind", "person", "--subject", dentist)
    assert "has a dog" in run("person", "show", dentist)


def test_the_owner_sees_deferrals_and_abstentions_and_runs_the_clerk(chat):
    chat.tell("Ann", "Ann is my manager")
    chat.say("Ann has left the team")
    deferral = chat.defer("Ann", type="transcription")["deferral_id"]
    chat.call("abstain", reason_code="bad_timing")
    listed = run("person")
    assert f"memvet confirm {deferral}" in listed and "bad moment" in listed
    run("confirm", deferral)
    assert "You said: “Ann has left the team”" in run("clerk")
    assert "already_a_card" in run("clerk", "--withdraw", deferral, "--json", status=1)


def test_forget_takes_an_id_or_a_person():
    run("forget", status=2)
    run("forget", "a1", "--person", "Ann", status=2)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Dana Wu prefers mornings", ["Dana Wu"]),
        ("陈思远不喜欢长邮件", ["陈思远"]),
        ("My dentist is nice", []),
    ],
)
def test_a_record_with_no_subject_is_about_the_name_that_it_opens_with(memory, text, names):
    memory.remember(text, kind="person")
    assert [each.name for each in memory.people().people] == names
