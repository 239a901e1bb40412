"""Whether a record's command pattern matches what a call would run."""

import os
from itertools import pairwise

from memvet.core.guard.programs import subcommand_of_git
from memvet.core.guard.scripts import Launched, program_name, subcommands_that_run
from memvet.language.paths import fits
from memvet.language.shell import Quoted

# For these, what follows -m is a message, however it is written.
_WITH_MESSAGES = {"git", "hg", "jj", "svn"}
# For these, `-rf`, `-fr` and `-r -f` are the same. Others spell long options with one dash.
_JOINING_OPTIONS = {"git", "rm", "cp", "mv", "ln", "ls", "grep", "sed", "chmod", "chown", "docker", "rsync"}


class Runs:
    """The programs that a script would run, each with its arguments."""

    def __init__(self, runs: list[list[str]]) -> None:
        self._by_name: dict[str, list[list[str]]] = {}
        for run in runs:
            self._by_name.setdefault(program_name(run[0]), []).append(run)
        self._of_program: dict[str, list[list[str]]] = {}

    def match(self, pattern: str) -> bool:
        """A pattern is a program, and words that must be among its arguments in that order."""
        program, *words = pattern.split() or [""]
        if program not in self._of_program:
            self._of_program[program] = self._running(program)
        return any(_has(run, words) for run in self._of_program[program])

    def _running(self, program: str) -> list[list[str]]:
        name, path = program_name(program), "/" + program.replace("\\", "/").lstrip("./~")
        runs = [run for each, runs in self._by_name.items() if name and fits(name, each) for run in runs]
        if path.count("/") > 1:
            runs = [run for run in runs if fits(f"*{path}", run[0].replace("\\", "/"))]
        return [_less_text(run) for run in runs]


def _less_text(run: list[str]) -> list[str]:
    """The program's name, and its arguments. One that is only text to it is left empty."""
    name = program_name(run[0])
    kept = [type(run[0])(name)]
    for before, word in pairwise(run):
        is_message = name in _WITH_MESSAGES and (
            "--message" in (before, word.partition("=")[0]) or (_is_short(before) and before[-1] == "m")
        )
        if is_message or len(word.split()) != 1:
            kept.append("")
        elif name in _WITH_MESSAGES and _is_short(word) and "m" in word:
            kept.append(word[: word.index("m") + 1])
        elif word[:2] == "--" and "=" in word:
            kept += [str(word), Quoted(word.partition("=")[2])]
        else:
            # Only a quoted word that follows an option is still marked: it is probably that option's value.
            kept.append(word if before[:1] == "-" and word[:1] != "-" else str(word))
    return kept


def _has(run: list[str], words: list[str]) -> bool:
    if isinstance(run[0], Launched) and not _names_an_action(run[0], words):
        return False
    if words and words[0][0].isalpha() and (command := _subcommand(run)) and not fits(words[0], command):
        return False
    at = 1
    for place, word in enumerate(words):
        if _is_short(word) and run[0] in _JOINING_OPTIONS:
            if not set(word) <= set("".join(each for each in run[at:] if _is_short(each))):
                return False
            continue
        if word.startswith(("~", "$HOME")):
            word = os.path.expanduser(word.replace("$HOME", "~", 1))
        subcommand = "".join(words[: place + 1]).replace("*", "").isalpha()
        while at < len(run) and not (
            _is_argument(word, *run[at : at + 2]) and not (subcommand and isinstance(run[at], Quoted))
        ):
            at += 1
        if at == len(run):
            return False
        at += 1
    return True


def _names_an_action(program: str, words: list[str]) -> bool:
    """A rule against a bare `pytest` or `python *.py` asks for `uv run`. One against `alembic downgrade` does not."""
    return len([word for word in words if word != "-m"]) > program.startswith("python")


def _subcommand(run: list[str]) -> str:
    """Where later words are no commands: `git stash push` pushes nothing, nor does `npm exec x install` install."""
    if run[0] == "git":
        return subcommand_of_git(run[1:])
    return run[1] if run[1:2] in subcommands_that_run(run[0]) else ""


def _is_short(word: str) -> bool:
    return word[:1] == "-" and word[1:].isalpha() and len(word) <= 6


def _is_argument(word: str, argument: str, after: str = "") -> bool:
    """`--env=prod` is also `--env` and `--env prod`, and `dist` is also `dist/` and `./dist`."""
    if argument[:2] != "--":
        bare = argument.rstrip("/").removeprefix("./")
    else:
        bare = f"{argument}={after}" if "=" in word and "=" not in argument else argument.partition("=")[0]
    return bool(argument) and (fits(word, argument) or fits(word, bare))
