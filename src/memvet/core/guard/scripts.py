"""What a shell script would do, as far as its text shows: the files it writes and its calls of memvet."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import pairwise, takewhile

from memvet.core.guard.programs import INTERPRETERS, filled_in, listed, operands, without, written
from memvet.core.guard.snippets import library_calls
from memvet.language.shell import Command, commands

# Words that stand before the program that really runs.
_LEADING = {"!", "{", "if", "then", "elif", "else", "while", "until", "do", "export", "local", "readonly"}
_WRAPPERS = {
    *("sudo", "doas", "env", "exec", "nohup", "nice", "time", "timeout", "command", "builtin", "xargs"),
    *("uvx", "npx", "stdbuf", "setsid", "watch"),
}
_RUNNERS = {"uv", "pipx", "poetry", "pdm", "hatch", "pixi", "conda"}
_WITH_VALUE = {
    *("-u", "-I", "-n", "-s"),
    *(
        "--from",
        "--with",
        "--spec",
        "--python",
        "--project",
        "--directory",
        "--extra",
        "--group",
        "--package",
    ),
}

_SHELLS = {"sh", "bash", "zsh", "dash", "fish"}


@dataclass
class Effects:
    writes: list[str] = field(default_factory=list)  # absolute paths
    calls: list[list[str]] = field(default_factory=list)  # the arguments of each call of memvet


def effects_of(script: str, cwd: str, variables: Mapping[str, str]) -> Effects:
    shell = _Shell(cwd, dict(variables), Effects())
    shell.run(script)
    return shell.effects


@dataclass
class _Shell:
    cwd: str
    variables: dict[str, str]
    effects: Effects
    depth: int = 0
    left: list[str] = field(default_factory=list)  # where `popd` goes back to

    def run(self, script: str) -> None:
        outer: list[str] = []
        for command in commands(script):
            outer += [self.cwd] * (command.subshells - len(outer))
            while len(outer) > command.subshells:
                self.cwd = outer.pop()
            # Between double brackets, > compares.
            if "[[" not in command.words[:2]:
                self.effects.writes += map(self._path, command.outputs)
            if words := self._program(command.words):
                self._command(_name(words[0]), words[1:], command)

    def _expand(self, word: str) -> str:
        word = re.sub(r"^~(?=/|$)", "$HOME", word[:4096])
        return re.sub(
            r"\$(?:(\w+)|\{(\w+)(?::?-[^{}]*)?\})", lambda m: self.variables.get(m[1] or m[2], m[0]), word
        )[:4096]

    def _path(self, word: str) -> str:
        path = self._expand(word)
        # What only the shell can work out may lie anywhere.
        start = os.sep if path.startswith(("$", "`")) else self.cwd
        # `name*` matches `name` too.
        return os.path.normpath(os.path.join(start, re.sub(r"(?<=[^/])\*$", "", path)))  # noqa: PTH118

    def _go(self, program: str, arguments: list[str]) -> None:
        before = self.cwd
        if program == "popd":
            self.cwd = self.left.pop() if self.left else before
        else:
            self.cwd = self._path("$OLDPWD" if "-" in arguments else [*operands(arguments), "~"][0])
        self.left += [before] if program == "pushd" else []
        self.variables |= {"OLDPWD": before, "PWD": self.cwd}

    def _program(self, words: list[str]) -> list[str]:
        """The words from the program on. Assignments before it are noted."""
        wrapped = False
        for at, word in enumerate(words):
            name, assigned, value = word.partition("=")
            if assigned and name.isidentifier():
                self.variables[name] = self._expand(value)
            elif _name(word) in _WRAPPERS or (word in _RUNNERS and "run" in words[at + 1 : at + 3]):
                wrapped = True
            elif wrapped and (re.match(r"[-\d]|(run|tool)$", word) or words[at - 1] in _WITH_VALUE):
                continue
            elif word not in _LEADING:
                return [self._expand(word), *words[at + 1 :]]
        return []

    def _command(self, program: str, arguments: list[str], command: Command) -> None:
        piped = command.piped or Command()
        echoed = " ".join(piped.words[1:]) if piped.words[:1] in (["echo"], ["printf"]) else ""
        given = command.given or piped.given or echoed
        if program in ("cd", "pushd", "popd"):
            self._go(program, arguments)
        elif program == "for" and len(arguments) > 2:
            self.variables[arguments[0]] = self._expand(arguments[2])
        elif (call := _memvet_call(program, arguments)) is not None:
            self.effects.calls.append(call)
        elif program in _SHELLS or program == "eval":
            inline = next(
                (after for word, after in pairwise(arguments) if re.fullmatch(r"-\w*c", word)), None
            )
            if self.depth < 4:
                inner = _Shell(self.cwd, dict(self.variables), self.effects, self.depth + 1)
                inner.run(" ".join(arguments) if program == "eval" else inline or given)
        else:
            if "xargs" in command.words:
                files = listed(piped.words)
                arguments = filled_in(arguments if "{}" in arguments else [*arguments, "{}"], files)
            self.effects.writes += map(self._path, written(program, arguments, given))
            if program == "python":
                self.effects.calls += library_calls("\n".join([*arguments, given]))


def _memvet_call(program: str, arguments: list[str]) -> list[str] | None:
    """The command and its options, if memvet is what runs."""
    if program != "memvet":
        before = {"find": "-exec", **dict.fromkeys(INTERPRETERS, "-m")}.get(program, "")
        at = arguments.index(before) + 1 if before in arguments else len(arguments)
        if arguments[at : at + 1] != ["memvet"]:
            return None
        arguments = arguments[at + 1 :]
    options = takewhile("--".__ne__, without(arguments, "--project"))
    return [word for word in options if word != "--json"]


def _name(program: str) -> str:
    program = re.sub(r"^(?:\$\(|`)(?:which|command -v) (\S+)[)`]$", r"\1", program)
    name = re.split(r"[/\\]", program)[-1].removesuffix(".exe").partition("@")[0]
    return "python" if re.fullmatch(r"python[\d.]*", name) else name
