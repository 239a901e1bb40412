"""Whether a record's command or path pattern matches what a call would do."""

import os
import re
from itertools import pairwise

from memvet.core.guard.programs import operands, without
from memvet.core.guard.scripts import Launched, program_name, subcommands_that_run
from memvet.language.shell import Quoted

# For these, what follows -m is a message, however it is written.
_WITH_MESSAGES = {"git", "hg", "jj", "svn"}
# For these, `-rf`, `-fr` and `-r -f` are the same. Others spell long options with one dash.
_JOINING_OPTIONS = {"git", "rm", "cp", "mv", "ln", "ls", "grep", "sed", "chmod", "chown", "docker", "rsync"}
_GIT_OPTIONS = ("-C", "-c", "--git-dir", "--work-tree", "--namespace")
_ALTERNATIVES = 64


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
        runs = [run for each, runs in self._by_name.items() if name and _fits(name, each) for run in runs]
        if path.count("/") > 1:
            runs = [run for run in runs if _fits(f"*{path}", run[0].replace("\\", "/"))]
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
    if words and words[0][0].isalpha() and (command := _subcommand(run)) and not _fits(words[0], command):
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
        return next(iter(operands(without(run[1:], *_GIT_OPTIONS))), "")
    return run[1] if run[1:2] in subcommands_that_run(run[0]) else ""


def _is_short(word: str) -> bool:
    return word[:1] == "-" and word[1:].isalpha() and len(word) <= 6


def _is_argument(word: str, argument: str, after: str = "") -> bool:
    """`--env=prod` is also `--env` and `--env prod`, and `dist` is also `dist/` and `./dist`."""
    if argument[:2] != "--":
        bare = argument.rstrip("/").removeprefix("./")
    else:
        bare = f"{argument}={after}" if "=" in word and "=" not in argument else argument.partition("=")[0]
    return bool(argument) and (_fits(word, argument) or _fits(word, bare))


def _fits(pattern: str, text: str) -> bool:
    """`*` stands for any characters. Nothing is compiled, and nothing backtracks."""
    if "*" not in pattern:
        return pattern == text
    first, *middle, last = pattern.split("*")
    at, end = len(first), len(text) - len(last)
    if at > end or not (text.startswith(first) and text.endswith(last)):
        return False
    for piece in middle:
        if (at := text.find(piece, at, end)) < 0:
            return False
        at += len(piece)
    return True


class Files:
    """The files that a call touches. Without a `root`, a pattern may start at any folder above them."""

    def __init__(self, paths: list[str], root: str | None = None) -> None:
        spellings = {
            spell(path[:4096]) for path in set(paths) for spell in (os.path.normpath, os.path.realpath)
        }
        self._paths = [_parts(path) for path in spellings]
        self._names = {name for path in self._paths for name in path}
        self._root = None if root is None else _parts(root)

    def match(self, pattern: str) -> bool:
        """As in .gitignore: a name with no slash is found at any depth, and a folder takes in all that is in it."""
        return any(map(self._match, _alternatives(pattern.replace("\\", "/"))))

    def _match(self, pattern: str) -> bool:
        parts = _parts(os.path.expanduser(pattern) if pattern[:1] == "~" else pattern)
        if not pattern.strip() or any(part not in self._names and not _is_glob(part) for part in parts):
            return False
        # It may be absolute, or start at the root with a slash.
        if (pattern[0] in "/~" or pattern[1:2] == ":") and any(_leads(parts, path) for path in self._paths):
            return True
        if self._root is None or "/" not in pattern.rstrip("/"):
            parts = ["**", *parts]
        root = self._root or []
        return any(
            len(path) > len(root) and path[: len(root)] == root and _leads(parts, path[len(root) :])
            for path in self._paths
        )


def _parts(path: str) -> list[str]:
    return [part for part in os.path.normcase(path).replace("\\", "/").split("/") if part not in ("", ".")]


def _is_glob(part: str) -> bool:
    return "*" in part or "?" in part


def _names(part: str, name: str) -> bool:
    """Brackets are a choice in `*.[ch]`, and a name in `[id].tsx`."""
    if "?" in part or ("*" in part and "[" in part):
        from fnmatch import fnmatchcase

        return fnmatchcase(name, part)
    return _fits(part, name)


def _leads(pattern: list[str], path: list[str]) -> bool:
    """Whether the pattern matches the path or one of its folders."""
    places = {0}
    for part in pattern:
        if part == "**":
            places = set(range(min(places), len(path) + 1))
        elif not (places := {at + 1 for at in places if at < len(path) and _names(part, path[at])}):
            return False
    return True


def _alternatives(pattern: str) -> list[str]:
    """`*.{ts,tsx}` as `*.ts` and `*.tsx`."""
    found = [pattern]
    while "{" in found[0] and len(found) < _ALTERNATIVES:
        if not (choice := re.search(r"\{([^{}]*,[^{}]*)\}", found[0])):
            break
        found = [each.replace(choice[0], word, 1) for each in found for word in choice[1].split(",")]
    return found
