"""What a shell script would do, as far as its text shows: the files it writes and its calls of memvet."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise, takewhile

from memvet.text.shell import Command, commands

# Words that stand before the program that really runs.
_LEADING = {"!", "{", "if", "then", "elif", "else", "while", "until", "do", "export"}
_WRAPPERS = {
    *("sudo", "doas", "env", "exec", "nohup", "nice", "time", "timeout", "command", "xargs", "uvx"),
    *("stdbuf", "setsid"),
}
_RUNNERS = {"uv", "pipx", "poetry", "pdm", "hatch", "pixi", "conda"}
_WITH_VALUE = {"-u", "-I", "--from", "--with", "--spec", "--python", "--project", "--directory"}

_SHELLS = {"sh", "bash", "zsh", "dash", "fish"}
_INTERPRETERS = {"python", "py", "node", "ruby", "perl", "php", "bun", "deno"}
_WRITE_ALL = {
    *(
        "rm",
        "rmdir",
        "unlink",
        "shred",
        "trash",
        "mv",
        "tee",
        "touch",
        "truncate",
        "sponge",
        "patch",
        "mkdir",
    ),
    *("ed", "ex", "vi", "vim", "nvim", "nano"),
}
_WRITE_LAST = {"cp", "ln", "install", "rsync", "scp"}
_WRITE_OPTION = {"curl": ("-o", "--output"), "wget": ("-O", "-P"), "sort": ("-o",), "unzip": ("-d",)}
# Options whose value is read, or is no file at all.
_NOT_WRITTEN = {
    "touch": ("-r",),
    "patch": ("-i",),
    "rsync": ("--exclude", "--include", "--exclude-from", "--filter"),
    "git": ("-C", "-c"),
    **dict.fromkeys(("sed", "gsed", "perl"), ("-e", "--expression", "-f")),
}

_STRING = r"""["']([^"'\n]{1,500})["']"""
_WRITING_CALLS = (
    rf"""\bopen\((?:[\w.]{{1,40}}\()?f?{_STRING}\)?, ?(?:mode=)?["'](?:[wax]|r\+)""",
    rf"""{_STRING}\)(?:\.expanduser\(\))?\)?\.(?:write_text|write_bytes|unlink|open\(["'][wa])""",
    rf"""\b(?:(?:write|append)File|unlink|os\.remove|rmtree|rm|File\.write)(?:Sync)?\((?:[\w.]{{1,40}}\()?{_STRING}""",
    rf"""\b(?:shutil\.(?:copy\w{{0,4}}|move)|os\.(?:rename|replace))\([^,\n]{{1,500}}, ?\(?{_STRING}""",
)
_WRITING_SQL = r"(?i)(?:^|;)[ \t]*+(?:insert|update|delete|drop|alter|replace|create|\.import|\.restore)\b"
_CODE = 100_000
_NAMES = 20


@dataclass
class Effects:
    writes: list[str] = field(default_factory=list)  # absolute paths
    calls: list[list[str]] = field(default_factory=list)  # the arguments of each call of memvet


def effects_of(script: str, cwd: str, variables: Mapping[str, str]) -> Effects:
    shell = _Shell(cwd, dict(variables), Effects())
    shell.run(script)
    return shell.effects


def patched_files(patch: str) -> list[str]:
    """The files that a patch in Codex's format changes."""
    named = re.findall(r"(?m)^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)", patch)
    return [name.strip() for name in named]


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
        return os.path.normpath(os.path.join(start, re.sub(r"(?<=[^/])\*$", "", path)))  # noqa: PTH118

    def _go(self, program: str, arguments: list[str]) -> None:
        before = self.cwd
        if program == "popd":
            self.cwd = self.left.pop() if self.left else before
        else:
            self.cwd = self._path("$OLDPWD" if "-" in arguments else [*_operands(arguments), "~"][0])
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
            if "xargs" in command.words and program in _WRITE_ALL | {"sed"}:
                arguments = [*arguments, *_listed(piped.words)]
            self.effects.writes += map(self._path, _written(program, arguments, given))
            if program == "python":
                self.effects.calls += _library_calls("\n".join([*arguments, given])[:_CODE])


def _memvet_call(program: str, arguments: list[str]) -> list[str] | None:
    """The command and its options, if memvet is what runs."""
    if program != "memvet":
        before = {"find": "-exec", **dict.fromkeys(_INTERPRETERS, "-m")}.get(program, "")
        if (before, "memvet") not in pairwise(arguments):
            return None
        arguments = arguments[list(pairwise(arguments)).index((before, "memvet")) + 2 :]
    options = takewhile("--".__ne__, _less(arguments, "--project"))
    return [word for word in options if word != "--json"]


def _name(program: str) -> str:
    program = re.sub(r"^(?:\$\(|`)(?:which|command -v) (\S+)[)`]$", r"\1", program)
    return re.split(r"[/\\]", program)[-1].removesuffix(".exe").partition("@")[0].rstrip("0123456789.")


def _operands(arguments: list[str]) -> list[str]:
    return [word for word in arguments if not word.startswith("-")]


def _less(arguments: list[str], *options: str) -> list[str]:
    """Without these options and their values."""
    pairs = pairwise(["", *arguments])
    return [word for before, word in pairs if before not in options and word.partition("=")[0] not in options]


def _after(arguments: list[str], *options: str) -> list[str]:
    return [value for option, value in pairwise(arguments) if option in options]


def _listed(words: list[str]) -> list[str]:
    """Where the files are that a `find` or an `ls` prints."""
    if words[:1] == ["find"]:
        return words[1 : next((at for at, word in enumerate(words) if word[:1] in "-!("), None)]
    return _operands(words[1:]) if words[:1] in (["ls"], ["echo"]) else []


def _written(program: str, arguments: list[str], given: str) -> list[str]:
    rest = _less(arguments, *_NOT_WRITTEN.get(program, ()))
    operands = _operands(rest)
    if program in _WRITE_ALL:
        return operands
    if program in _WRITE_LAST:
        named = [word.partition("=")[2] for word in arguments if word.startswith("--target-directory=")]
        return named or (program != "rsync" and _after(arguments, "-t")) or operands[-1:]
    if program in ("awk", "gawk") and "inplace" in _after(arguments, "-i"):
        return operands[2:]
    if program in ("sed", "gsed", "perl") and any(
        re.match(r"-[a-z0E]{0,3}i|--in-place", a) for a in arguments
    ):
        # The first operand is the script, unless an option gave that.
        return [word for word in operands if word][rest == arguments :]
    if program in _INTERPRETERS:
        return list(_written_by_code("\n".join([*arguments, given])[:_CODE]))
    if program == "apply_patch":
        return patched_files("\n".join([*arguments, given]))
    if program == "dd":
        return [word.removeprefix("of=") for word in arguments if word.startswith("of=")]
    return [path for path in _written_on_request(program, rest, given) if path != "-"]


def _written_on_request(program: str, arguments: list[str], given: str) -> list[str]:
    """Programs that mostly read."""
    operands = _operands(arguments)
    if program == "sqlite" and re.search(f"(?m){_WRITING_SQL}", "\n".join([*operands[1:], given])):
        return operands[:1]
    if program == "find" and ("-delete" in arguments or set(_after(arguments, "-exec")) & _WRITE_ALL):
        return _listed([program, *arguments])
    if program == "git" and operands[:1] in (["rm"], ["mv"]) and "--cached" not in arguments:
        return operands[1:]
    if program == "tar" and arguments and re.match(r"-?[a-z]{0,3}x|--extract", arguments[0]):
        return _after(arguments, "-C")
    return _after(arguments, *_WRITE_OPTION.get(program, ()))


def _written_by_code(code: str) -> Iterator[str]:
    code = _joined(code.replace("Path.home()", '"~"'))
    # A path is often given a name first.
    named = re.findall(rf"\b(\w{{1,40}}) ?= ?(?:[\w.]{{1,40}}\()?{_STRING}", code)
    times = Counter(name for name, _ in named)
    for name, path in [each for each in named if times[each[0]] == 1][:_NAMES]:
        literal = f'("{path}")'.replace("\\", "/")
        code = _joined(re.sub(rf"""(?<![\w."'/]){name}\b(?! ?=)""", literal, code, count=_NAMES))
    for pattern in _WRITING_CALLS:
        yield from re.findall(pattern, code.replace('(("', '("'))


def _joined(code: str) -> str:
    """With `"a" / "b"` as one string."""
    return re.sub(r"""["']\)? ?/ ?["']""", "/", code)


def _library_calls(code: str) -> list[list[str]]:
    """Methods called in a Python snippet that opens a `Memory`; they are named like the commands."""
    if not re.search(r"\b(?:from|import) memvet\b", code) or "Memory(" not in code:
        return []
    return [[method] for method in re.findall(r"\.(\w{1,20})\(", code)]
