"""What holds for every command."""

import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import click
import pytest
from rich.cells import cell_len
from support import MEMVET, command

from memvet import __version__
from memvet.cli.app import app

ROOT = Path(__file__).parents[2]
HAN = re.compile("[\u4e00-\u9fff]")


def every_command(group=app, path=()):
    ctx = click.Context(group)
    for name in group.list_commands(ctx):
        found = group.get_command(ctx, name)
        yield (*path, name), found
        if isinstance(found, click.Group):
            yield from every_command(found, (*path, name))


COMMANDS = dict(every_command())


@pytest.mark.parametrize("path", [(), *COMMANDS], ids=" ".join)
def test_help_is_in_either_language_and_fits_80_columns(run, monkeypatch, path):
    english = run(*path, "--help").out.partition("Examples:")[0]
    monkeypatch.setenv("LANG", "zh_CN.UTF-8")
    chinese = run(*path, "--help").out.partition("示例：")[0]
    assert "--project" in english and "--json" in english
    assert HAN.search(chinese.split("\n\n")[1])
    assert not re.search("Usage|Options|Commands|Show this|default:", chinese)
    assert max(map(cell_len, (english + chinese).splitlines())) <= 80


@pytest.mark.parametrize("locale", ["C", "zh_CN"])
def test_every_example_in_the_help_parses(monkeypatch, locale):
    monkeypatch.setenv("LANG", locale)
    examples = [each for found in COMMANDS.values() for each in found.examples if each.startswith("memvet ")]
    assert len(examples) > 40
    for example in examples:
        words = shlex.split(re.split(" [<>|] ", example)[0], comments=True)[1:]
        path = max((each for each in COMMANDS if each == tuple(words[: len(each)])), key=len)
        COMMANDS[path].make_context("memvet", words[len(path) :])


WRONG = ["recal x", "remember", "list --colour", "recall x --limit many", "log --limit 0", "accept", "list x"]
WRONG += ["accept abc --all", "project nothing", "completion dos", "completion", "list --everywhere=1"]
WRONG += ["recall x --as_of 2026-01-01"]


@pytest.mark.parametrize("line", WRONG)
def test_wrong_usage_exits_2_in_json_and_in_chinese(run, data, monkeypatch, line):
    failure = data(*line.split(), status=2)
    assert (failure["status"], failure["problems"][0]["code"]) == ("refused", "usage")
    monkeypatch.setenv("LANG", "zh_CN.UTF-8")
    ran = run(*line.split())
    assert (ran.status, ran.out) == (2, "")
    assert not re.search("[A-Za-z]+ [a-z]+ ", ran.err.partition("用法")[0])


@pytest.mark.parametrize(
    "text", ["- Invoices go out by post", "-18 °C in the cold store", "--force is banned", "-报价"]
)
def test_a_text_may_begin_with_a_dash(data, text):
    saved = data("remember", "--subject", "- stock", text, "--key=a b")
    record = data("show", saved["record_id"])
    assert (record["text"], record["subject"], record["key"]) == (text, "- stock", "a b")


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("recal", "'recall'"),
        ("search quotes", "'recall'"),
        ("add quotes", "'remember'"),
        ("remember We use pnpm", "Put quotes around"),
        ("config set write_back auto", "writeback"),
    ],
)
def test_a_first_mistake_is_answered_with_what_to_type(run, line, hint):
    assert hint in run(*line.split()).err


@pytest.mark.parametrize("line", ["show abc123", "recall x --as-of someday", "remember x --until 2026-13-01"])
def test_a_refusal_exits_1_with_its_cause(run, data, line):
    [problem] = data(*line.split(), status=1)["problems"]
    ran = run(*line.split())
    assert (ran.status, ran.out, ran.err) == (1, "", f"Error: {problem['message']}\n")


def test_the_language_setting_beats_the_locale(run, memory):
    memory.configure("language", "zh")
    assert "已保存" in run("remember", "Invoices go out by post").out
    assert "用法" in run("list", "--help").out


def test_fixed_words_are_chinese_too(run, memory, suggest):
    memory.configure("language", "zh")
    undone = memory.remember("我住在杭州", scope="global").record_id
    memory.undo()
    memory.remember("回答不超过 200 字", kind="preference")
    suggest("回答不超过 300 字", kind="preference")
    for arguments in (["list"], ["recall", "回答"], ["show", undone], ["log"], ["inbox"], ["review"]):
        out = run(*arguments).out
        assert "全局" in out and not re.search("global|undone", out)


def test_help_works_with_broken_settings(run, memory, home):
    memory.config()
    (home / "config.toml").write_text("language = ")
    assert run("--help").status == 0
    assert "config.toml" in run("list").err


def test_text_is_never_markup_or_a_terminal_command(run, memory, suggest):
    text = "Use [bold]this[/nothing] :smile: \x1b]0;title\x07 and \x9b2J"
    id = memory.remember(text, subject=text, body=text).record_id
    suggest("Also " + text, action="replace", target=id)
    for arguments in (["list"], ["show", id], ["recall", "smile"], ["context"], ["inbox"], ["review"]):
        out = run(*arguments).out
        assert "[bold]this[/nothing]" in out and ":smile:" in out
        assert not re.search("[\x07\x1b\x9b]", out)
    assert "\x9b" not in run("list", "--json").out


def test_a_terminal_without_chinese_gets_escapes_and_valid_json(memory, suggest):
    memory.remember("报价有效期为 7 天")
    suggest("发票一律邮寄给客户")
    latin = {"env": os.environ | {"PYTHONIOENCODING": "latin-1"}, "input": "q", "encoding": "latin-1"}
    for name in ("list", "review"):
        ran = command(name, "--project", "atlas", **latin)
        assert (ran.returncode, ran.stderr) == (0, "")
    listed = json.loads(command("list", "--project", "atlas", "--json", **latin).stdout)
    assert listed["records"][0]["text"] == "报价有效期为 7 天"


@pytest.mark.parametrize("line", ["config", "config --json", "show abc --json"])
def test_a_closed_pipe_is_no_error_message(line):
    reader, writer = os.pipe()
    os.close(reader)
    ran = subprocess.run([*MEMVET, *line.split()], stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert ran.stderr == b""


def test_a_plain_command_loads_nothing_heavy():
    loaded = command("recall", "quotes", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    modules = {line.rpartition("|")[2].strip() for line in loaded.splitlines()}
    assert "click" in modules
    assert not modules & {"rich.console", "mcp", "pydantic", "starlette", "memvet.core.decide.write"}


def test_the_version_is_printed(run):
    assert run("--version").out == f"memvet {__version__}\n"


def completions(line):
    words = {"COMP_WORDS": f"memvet {line}", "COMP_CWORD": str(line.count(" ") + 1)}
    ran = command(env=os.environ | words | {"_MEMVET_COMPLETE": "bash_complete"})
    assert ran.stderr == ""
    return [offer.partition(",")[2] for offer in ran.stdout.split()]


def test_the_shell_completes_commands_ids_kinds_and_projects(run, memory, suggest):
    id, card = memory.remember("Invoices go out by post").record_id, suggest("Builds run on Mondays")
    assert completions("reca") == ["recall"]
    assert completions(f"retire {id[:3]}") == [id]
    assert completions("accept ") == [card]
    assert completions("list --kind ru") == ["rule"]
    assert completions("list --project a") == ["atlas"]
    assert all("_MEMVET_COMPLETE" in run("completion", shell).out for shell in ("bash", "zsh", "fish"))


def test_completion_makes_no_home(home):
    assert completions("show ") == []
    assert not home.exists()


def test_the_reference_is_up_to_date():
    made = subprocess.run([sys.executable, ROOT / "scripts/reference.py"], capture_output=True, check=True)
    assert made.stdout.decode() == (ROOT / "docs/reference.md").read_text("utf-8"), "Run `make reference`."
