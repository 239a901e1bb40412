"""The README and the docs say only what works."""

import re
import runpy
import shlex
import shutil
from pathlib import Path

import click
import pytest
from support import command

from memvet.cli.app import app

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("src/**/SKILL.md")])


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"))


def pages_with(language):
    return pytest.mark.parametrize(
        "page", [page for page in PAGES if blocks(page, language)], ids=lambda page: page.name
    )


@pages_with("python")
def test_python_examples_run(page):
    for block in blocks(page, "python"):
        exec(block, {})


@pages_with("console")
def test_console_examples_print_what_the_page_shows(page, monkeypatch):
    """They run in a copy of the tidy example, and `--check` in the demo's repository. `…` stands for anything."""
    language = "zh" if ".zh" in page.name else "en"
    monkeypatch.setenv("MEMVET_LANG", language)
    monkeypatch.chdir(shutil.copytree(ROOT / "examples/tidy" / language, "studio"))
    for step in re.split(r"(?m)^\$ ", "".join(blocks(page, "console")))[1:]:
        typed, *shown = step.splitlines()
        if typed.split()[1] in ("ui", "serve"):
            continue  # these run until they are stopped, and have tests of their own
        is_check = typed == "memvet tidy --check"
        shop = runpy.run_path(str(ROOT / "examples/shop.py"))["build"](Path("../shop")) if is_check else None
        done = command(*shlex.split(typed, comments=True)[1:], cwd=shop)
        assert done.returncode == is_check, done.stderr
        printed = " ".join(done.stdout.split())
        for line in shown:
            assert re.search(".*".join(map(re.escape, " ".join(line.split()).split("…"))), printed), line


def options_of(words):
    """The options of the command that the words start with."""
    found = app
    for word in words:
        if not isinstance(found, click.Group) or not re.fullmatch("[a-z]+", word):
            break
        found = found.get_command(click.Context(found), word)
        assert found, f"There is no command {word}"
    return {"--help", *(name for each in found.params for name in each.opts + each.secondary_opts)}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_command_option_and_link_that_a_page_names_exists(page):
    text = page.read_text(encoding="utf-8")
    typed = re.findall(r"`memvet ([^`]+)`", text) + re.findall(
        r"(?m)^memvet ([^#|\n]+)", "".join(blocks(page, "sh"))
    )
    for words in map(str.split, typed):
        assert {word for word in words if re.fullmatch("--[a-z-]+", word)} <= options_of(words), words
    prose = re.sub(r"(?s)```.*?```|`[^`]*`", "", text)
    for target in re.findall(r"\]\((?!https?:)([^)#]+)", prose):
        assert (page.parent / target).exists(), target


def test_every_file_that_the_architecture_page_names_exists():
    page, source = (ROOT / "docs/architecture.md").read_text(encoding="utf-8"), ROOT / "src/memvet"
    named = re.findall(r"`([a-z_/]+\.py|[a-z]+/[a-z]+)`", page)
    assert len(named) > 30
    assert [
        name for name in named if not any((source / at / name).exists() for at in ("", "core/admit"))
    ] == []
