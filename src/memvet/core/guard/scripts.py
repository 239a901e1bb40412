"""What a shell script would do, as far as its text shows: what it runs, reads and writes."""

import os
import re
from itertools import dropwhile, pairwise, takewhile

from memvet.core.guard.programs import (
    INTERPRETERS,
    filled_in,
    listed,
    operands,
    read,
    removed,
    without,
    written,
)
from memvet.language.shell import Command, Quoted, commands

TYPE_CHECKING = False
if TYPE_CHECKING:
    from memvet.language.paths import Files

# Words that stand before the program that really runs.
_LEADING = {"!", "{", ".", "if", "then", "elif", "else", "while", "until", "do"}
_DECLARING = {"export", "local", "readonly", "declare"}
# Programs that run another, each with those of its options that take a value.
_WRAPPERS = {
    "sudo": "-u -g -h -p -C -D --user --group",
    "doas": "-u",
    "env": "-u -C --unset --chdir",
    "nice": "-n",
    "time": "-f -o",
    **dict.fromkeys(("timeout", "gtimeout"), "-s -k --signal --kill-after"),
    "stdbuf": "-i -o -e",
    "dotenv": "-e -f -v",
    "xargs": "-I -n -P -L -s -d -a -E",
    "watch": "-n",
    "npx": "-p --package",
    "uvx": "--from --with --python",
    **dict.fromkeys(
        ("exec", "nohup", "command", "builtin", "cross-env", "setsid", "bunx", "pnpx", "corepack"), ""
    ),
}
# With `run`, these run a program in the project's environment.
_RUNNERS = {"uv", "pipx", "poetry", "pdm", "hatch", "pixi", "conda"}
_RUNNERS_OPTIONS = (
    "-n -p --from --with --spec --python --project --directory --extra --group --package --env-file"
)
# These take the name of an installed program as if it were a command of their own.
_LAUNCHERS = {"pnpm", "yarn", "bun"}
_SHELLS = {"sh", "bash", "zsh", "dash", "fish", "ksh"}
_WINDOWS_SHELLS = {"pwsh", "powershell", "cmd", "invoke-expression", "iex", "start-process", "saps"}
# These hand the value of -c to a shell.
_GIVEN_A_SCRIPT = {"su", "runuser", "sg", "flock", "script", "mise", "nix-shell"}
# What these `exec` runs in a container.
_ELSEWHERE = {"docker", "podman", "kubectl", "oc", "lxc", "incus"}
_DEPTH = 4
_LEADS = 40


class Launched(str):
    """A program that is run in its project's environment: by `uv run`, `python -m` or `pnpm`."""


class Effects:
    def __init__(self) -> None:
        self.runs: list[list[str]] = []  # each program with its arguments; `sudo rm x` is also `rm x`
        self.reads: list[str] = []  # absolute paths
        self.writes: list[str] = []
        self.removes: list[str] = []  # those of the writes that take a folder away
        self.calls: list[list[str]] = []  # the arguments of each call of memvet

    def files(self, root: str | None, *, reading: bool, writing: bool) -> "Files":
        from memvet.language.paths import Files

        folders = [path for path in self.removes * writing if not os.path.isfile(path)]
        return Files(_spellings(self.reads * reading + self.writes * writing), root, _spellings(folders))


def _spellings(paths: list[str]) -> list[str]:
    return list({spell(path[:4096]) for path in set(paths) for spell in (os.path.normpath, os.path.realpath)})


def effects_of(script: str, cwd: str, variables: dict[str, str], powershell: bool = False) -> Effects:
    shell = _Shell(cwd, dict(variables), Effects(), 0)
    shell.run(script, powershell)
    return shell.effects


def program_name(program: str) -> str:
    """Without its folder, its version (`pnpm@9`) or the ending that Windows adds."""
    if program.startswith(("$(", "`")):
        program = re.sub(r"^(?:\$\(|`)(?:which|command -v) (\S+)[)`]$", r"\1", program)
    name = program.replace("\\", "/").rpartition("/")[2].partition("@")[0].lower()
    return name[:-4] if name.endswith((".exe", ".cmd", ".bat")) else name


class _Shell:
    def __init__(self, cwd: str, variables: dict[str, str], effects: Effects, depth: int) -> None:
        self.cwd, self.variables, self.effects, self.depth = cwd, variables, effects, depth
        self.left: list[str] = []  # where `popd` goes back to

    def run(self, script: str, powershell: bool) -> None:
        if powershell:
            from memvet.language.powershell import as_posix

            script = as_posix(script)
        outer: list[str] = []
        for command in commands(script) if script else ():
            outer += [self.cwd] * (command.subshells - len(outer))
            while len(outer) > command.subshells:
                self.cwd = outer.pop()
            self.effects.writes += map(self._path, command.outputs)
            if words := self._program([part for word in command.words for part in self._split(word)]):
                name = program_name(words[0])
                self._command(
                    "python" if name.rstrip("0123456789.") == "python" else name, words[1:], command
                )

    def _expand(self, word: str) -> str:
        word = "$HOME" + word[1:] if word[:2] in ("~", "~/") else word
        if "$" not in word:
            return word[:4096]
        return re.sub(
            r"\$(?:(\w+)|\{(\w+)(?::?-([^{}]*))?\})",
            lambda m: self.variables.get(m[1] or m[2], m[3] or m[0]),
            word[:4096],
        )[:4096]

    def _split(self, word: str) -> list[str]:
        """A variable outside quotes may stand for several words."""
        return self._expand(word).split()[:_LEADS] if word[:1] == "$" and _is_bare_variable(word) else [word]

    def _path(self, word: str) -> str:
        path = self._expand(word)
        # What only the shell can work out may lie anywhere.
        start = os.sep if path.startswith(("$", "`")) else self.cwd
        # `name*` matches `name` too.
        return os.path.normpath(
            os.path.join(start, path if path[-2:] in ("*", "/*") else path.removesuffix("*"))
        )

    def _go(self, program: str, arguments: list[str]) -> None:
        before = self.cwd
        if program in ("popd", "pop-location"):
            self.cwd = self.left.pop() if self.left else before
        else:
            self.cwd = self._path("$OLDPWD" if "-" in arguments else [*operands(arguments), "~"][0])
        self.left += [before] if program.startswith("push") else []
        self.variables |= {"OLDPWD": before, "PWD": self.cwd}

    def _program(self, words: list[str]) -> list[str]:
        """The words from the program on. Assignments and wrappers before it are noted."""
        options: list[str] | None = None
        launched, declaring, start = False, False, 0
        words = words[2:] if words[:1] == ["function"] else words
        for at, word in enumerate(words[:_LEADS]):
            name, assigned, value = word.partition("=")
            if at < start:
                continue
            if options is not None and (_is_setting(word, words[at - 1]) or words[at - 1] in options):
                if words[at - 1] == "command" and "v" in word.lower():
                    break
            elif word in _DECLARING or (declaring and not assigned):
                declaring = True
            elif word in _LEADING or (options is not None and word in ("run", "tool", "exec", "dlx")):
                continue
            elif assigned and name.removesuffix("+").isidentifier():
                self.variables[name] = self._expand(value)
                self._note([word.replace("/", ""), *words[at + 1 :]])
            else:
                self._note(words[at:], launched=launched)
                if word in _RUNNERS and "run" in words[at + 1 : at + 3]:
                    options, launched = _RUNNERS_OPTIONS.split(), True
                elif program_name(word) in _WRAPPERS or words[at + 1 : at + 2] in subcommands_that_run(word):
                    options = _WRAPPERS.get(program_name(word), "").split()
                elif skipped := _after_dashes(words[at:_LEADS]):
                    start = at + skipped
                else:
                    return [self._expand(word), *words[at + 1 :]]
        return []

    def _note(self, words: list[str], *, launched: bool = False) -> None:
        program, *arguments = (type(word)(self._expand(word)) for word in words)
        is_path = "/" in program and not program.startswith(("$", "`"))
        program = self._path(program) if is_path else program
        self.effects.runs.append([Launched(program) if launched else program, *arguments])

    def _command(self, program: str, arguments: list[str], command: Command) -> None:
        piped = command.piped or Command()
        echoed = " ".join(piped.words[1:]) if piped.words[:1] in (["echo"], ["printf"]) else ""
        given = command.given or piped.given or echoed
        if program in ("cd", "pushd", "popd", "set-location", "push-location", "pop-location"):
            self._go(program, arguments)
        elif program == "for" and len(arguments) > 2:
            self.variables[arguments[0]] = self._expand(arguments[2])
        elif (call := _memvet_call(program, arguments)) is not None:
            self.effects.calls.append(call)
        elif inner := _inner_script(program, arguments, given):
            if self.depth < _DEPTH:
                shell = _Shell(self.cwd, dict(self.variables), self.effects, self.depth + 1)
                shell.run(self._expand(inner) if inner[0] == "$" else inner, program in _WINDOWS_SHELLS)
        else:
            # What `xargs` is given lies somewhere in those folders, which stay.
            self.effects.removes += map(self._path, removed(program, arguments))
            if "xargs" in command.words:
                arguments = filled_in(
                    arguments if "{}" in arguments else [*arguments, "{}"], listed(piped.words)
                )
            self._touches(program, arguments, given)

    def _touches(self, program: str, arguments: list[str], given: str) -> None:
        self.effects.writes += map(self._path, written(program, arguments, given))
        self.effects.reads += map(self._path, read(program, arguments))
        if program == "python" and "memvet" in (code := "\n".join([*arguments, given])):
            from memvet.core.guard.snippets import library_calls

            self.effects.calls += library_calls(code)
        if program in ("python", "py"):
            self._python(arguments)
        if program in _LAUNCHERS:
            named = without(arguments, "--filter", "-F", "--dir", "-C", "--cwd")
            words = list(dropwhile(lambda word: word[:1] == "-" or word in ("exec", "dlx", "x"), named))
            # `pnpm rm` is its own command.
            if words[:1] not in ([], ["rm"]):
                self._note(words, launched=True)
        if program == "find":
            for at in [at for at, word in enumerate(arguments) if word.startswith("-exec")][:_LEADS]:
                words = self._program(
                    list(takewhile(lambda word: word not in (";", "+"), arguments[at + 1 :]))
                )
                if words and program_name(words[0]) in _SHELLS:
                    self._command("sh", words[1:], Command())
        elif program in (*_SHELLS, "source", "pwsh", "powershell") and "-n" not in arguments[:1]:
            # `bash deploy.sh` runs deploy.sh.
            self._program(next((arguments[at:] for at, word in enumerate(arguments) if word[:1] != "-"), []))

    def _python(self, arguments: list[str]) -> None:
        """It runs a module or a script."""
        words = list(dropwhile(lambda word: word[:1] == "-" and word not in ("-m", "-c", "-"), arguments))
        launched = isinstance(self.effects.runs[-1][0], Launched)
        # Under `uv run`, pip installs into the project, which is what a rule against pip wants.
        if words[1:] and words[0] == "-m" and not (launched and words[1] == "pip"):
            self._note(words[1:], launched=True)
        elif words and words[0].endswith(".py"):
            self._note(words, launched=launched)


def _is_setting(word: str, before: str) -> bool:
    """Whether a word after a wrapper is its option or its duration."""
    return word[:1] == "-" or before.endswith("timeout") or word.rstrip("smhd").replace(".", "").isdigit()


def _after_dashes(words: list[str]) -> int:
    """Where the command starts in `PROGRAM exec … -- COMMAND`. After most programs' `run --` come only arguments."""
    name, verb = program_name(words[0]), "".join(words[1:2])
    runs = verb in ("exec", "x") or (verb == "run" and name in ("op", "doppler", "infisical", "dotenvx"))
    return words.index("--") + 1 if runs and "--" in words and name not in _ELSEWHERE else 0


def _is_bare_variable(word: str) -> bool:
    return not isinstance(word, Quoted) and word[1:2] != "("


def subcommands_that_run(program: str) -> list[list[str]]:
    return (
        [["exec"], ["dlx"]] if program in ("npm", "pnpm", "yarn", "bundle", "asdf", "pyenv", "rbenv") else []
    )


def _inner_script(program: str, arguments: list[str], given: str) -> str:
    """The script that this command hands to a shell."""
    if program in _SHELLS:
        return _shells_script(arguments, given)
    if program in _GIVEN_A_SCRIPT:
        pairs = pairwise(part for word in arguments for part in word.split("=", word[:2] == "--"))
        return next((word for flag, word in pairs if re.fullmatch(r"-[a-z]*c|--command|--run", flag)), "")
    if program in ("eval", "invoke-expression", "iex"):
        return " ".join(arguments)
    if program in ("start-process", "saps"):
        return " ".join(operands(arguments)).replace(",", " ")
    if program in ("pwsh", "powershell", "cmd"):
        flags = [word.lower() in ("-c", "-command", "/c", "/k") for word in arguments]
        return " ".join(arguments[flags.index(True) + 1 :]) if True in flags else given
    return ""


def _shells_script(arguments: list[str], given: str) -> str:
    """Options after the first operand are the script's own. With -n nothing is run."""
    flags = ""
    for before, word in zip(["", *arguments], arguments, strict=False):
        if word.startswith(("-", "+")):
            flags += "" if word[:2] == "--" else word
        elif not (before.startswith(("-", "+")) and before[-1] in "oO"):
            return "" if "n" in flags else word if "c" in flags else given if "s" in flags else ""
    return "" if "n" in flags else given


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
