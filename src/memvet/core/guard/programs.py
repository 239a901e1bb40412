"""Which files a program would change, going by its arguments.

Writers are listed, not readers. A read that is denied counts towards a pause, while a write that is missed
only becomes a card.
"""

import re
from itertools import pairwise, takewhile

INTERPRETERS = {"python", "py", "node", "ruby", "perl", "php", "bun", "deno"}

# These change every path that they are given.
_WRITERS = {
    *("rm", "rmdir", "unlink", "shred", "trash", "rimraf", "mv", "rename", "mkdir", "touch", "truncate", "tee", "sponge"),
    *("patch", "chmod", "chown", "chgrp", "dos2unix", "unix2dos"),
    *("ed", "ex", "vi", "vim", "nvim", "nano", "emacs"),
    *("remove-item", "ri", "del", "erase", "rd", "move-item", "mi", "move", "clear-content", "md"),
}  # fmt: skip
# PowerShell's, which change one path: the first operand, unless an option names it.
_CMDLETS = {
    *("set-content", "sc", "add-content", "ac", "out-file", "new-item", "ni", "rename-item", "ren", "tee-object")
}  # fmt: skip
# These take a folder away with all that is in it; `rm` only when told to.
_MOVERS = {"mv", "move-item", "mi", "move"}
_REMOVERS = {"trash", "rimraf", "rd", "remove-item", "ri", "rename-item", "ren"}
_READERS = {"cat", "head", "tail", "less", "more", "nl", "bat", "tac", "get-content", "gc", "type"}
# Their first operand is a pattern or a program.
_FILTERS = {"sed", "awk", "grep", "rg", "jq", "yq"}
_GIT_WRITERS = {"rm", "mv", "checkout", "restore", "clean", "reset", "stash"}
_COPIERS = {"cp", "ln", "install", "rsync", "scp", "copy-item", "cpi", "copy"}
_COMPRESSORS = {"gzip", "gunzip", "bzip2", "bunzip2", "xz", "unxz", "zstd"}
# With one of these any program changes the paths that it is given, as formatters do.
_REWRITING = {"--write", "--fix", "--in-place"}
# Options whose value is written: any program's, and some programs' own.
_OUTPUT = ("--output", "--output-dir", "--target-directory")
_OWN_OUTPUT = {
    "unzip": ("-d",),
    "wget": ("-O", "-P"),
    **dict.fromkeys(("curl", "sort", "pandoc", "iconv"), ("-o",)),
}

_ONLY_LOOKING = {"--help", "--check", "--dry-run", "--list", "--stdout"}
_LEAVING_OUT = ("--exclude", "--extend-exclude", "--exclude-dir", "--ignore", "--ignore-pattern", "--skip")
# Options whose value is read, or is no file at all.
_NOT_WRITTEN = {
    "touch": ("-r",),
    "patch": ("-i",),
    "zip": ("-x",),
    "rsync": ("--include", "--exclude-from", "--filter"),
    "git": ("-c", "-e", "-m", "-b", "--git-dir", "--work-tree"),
}
_WRITING_SQL = r"(?im)(?:^|;)[ \t]*+(?:insert|update|delete|drop|alter|replace|create|\.import|\.restore)\b"


def written(program: str, arguments: list[str], given: str = "") -> list[str]:
    """`given` is the program's standard input, where the script shows it."""
    if not _ONLY_LOOKING.isdisjoint(arguments):
        return []
    arguments = without(arguments, *_LEAVING_OUT, *_NOT_WRITTEN.get(program, ()))
    match program:
        case "sed" | "gsed" | "yq" | "perl" if any(
            re.match(r"-[a-z0E]{0,3}i|--in-?place", a) for a in arguments
        ):
            files = without(arguments, "-e", "--expression", "-f")
            # The first operand is the script, unless an option gave that.
            return operands(files)[files == arguments :]
        case "awk" | "gawk" if "inplace" in _values(arguments, "-i"):
            return operands(arguments)[2:]
        case "sqlite3" if re.search(_WRITING_SQL, "\n".join([*operands(arguments)[1:], given])):
            return operands(arguments)[:1]
        case "git":
            return _written_by_git(arguments)
        case "find":
            return _written_by_find(arguments)
        case "tar":
            modes = [*arguments[:1], *(word for word in arguments if word.startswith("-"))]
            extracts = any(re.match(r"-?[a-z]{0,3}x|--extract", word) for word in modes)
            return (_values(arguments, "-C", "--directory") or ["."]) if extracts else []
        case "zip":
            return operands(arguments)[:1]
        case "dd":
            return [word.removeprefix("of=") for word in arguments if word.startswith("of=")]
        case "apply_patch":
            from memvet.language.paths import patched_files

            return patched_files("\n".join([*arguments, given]))
        case _:
            return _written_by_others(program, arguments, given)


def removed(program: str, arguments: list[str]) -> list[str]:
    """Those of the written paths that are then gone."""
    action = subcommand_of_git(arguments) if program == "git" else program
    if action in _MOVERS:
        paths, folder = written(program, arguments), _values(arguments, "-t", "-Destination", *_OUTPUT)
        return [path for path in paths if path not in folder] if folder else paths[:-1]
    recurses = action == "rm" and any(re.match(r"(?i)-[a-z]{0,3}r|--recursive", word) for word in arguments)
    return written(program, arguments) if recurses or action in _REMOVERS else []


def subcommand_of_git(arguments: list[str]) -> str:
    return next(iter(operands(without(arguments, "-C", "-c", "--git-dir", "--work-tree", "--namespace"))), "")


def read(program: str, arguments: list[str]) -> list[str]:
    """The files that it shows. Some hosts have no other way to read one."""
    return operands(arguments)[program in _FILTERS :] if program in _READERS or program in _FILTERS else []


def _written_by_others(program: str, arguments: list[str], given: str) -> list[str]:
    if program in INTERPRETERS:
        from memvet.core.guard.snippets import written_by_code

        return written_by_code("\n".join([*arguments, given]))
    if program in _CMDLETS:
        named = [
            value for word, value in pairwise(arguments) if word[:1] == "-" and word.lower().endswith("path")
        ]
        return named or operands(without(arguments, "-Value", "-Encoding", "-ItemType", "-InputObject"))[:1]
    if program in _COMPRESSORS:
        only_reads = any(re.fullmatch(r"-\w*[clt]\w*", word) for word in arguments)
        return [] if only_reads else operands(arguments)
    if program in _COPIERS:
        folder = _values(arguments, "-t", "-Destination", *_OUTPUT) if program != "rsync" else []
        return folder or operands(arguments)[-1:]
    rewrites = program not in ("echo", "grep", "rg") and not _REWRITING.isdisjoint(arguments)
    if rewrites or program in _WRITERS:
        return operands(arguments)
    return _values(arguments, *_OUTPUT, *_OWN_OUTPUT.get(program, ()))


def _written_by_git(arguments: list[str]) -> list[str]:
    folder = [".", *_values(arguments, "-C")][-1]
    command, *paths = operands(without(arguments, "-C")) or ["status"]
    if command not in _GIT_WRITERS or (command == "stash" and paths[:1] in (["list"], ["show"])):
        return []
    index_only = {"--cached", "--staged", "-S"} & set(arguments) and "--worktree" not in arguments
    dry_run = any(re.fullmatch(r"-[a-z]*n[a-z]*", word) for word in arguments)
    if index_only or dry_run or (command == "reset" and "--hard" not in arguments):
        return []
    return [path if path.startswith(("/", "~", "$")) else f"{folder}/{path}" for path in paths or ["."]]


def _written_by_find(arguments: list[str]) -> list[str]:
    found = listed(["find", *arguments])
    if "-delete" in arguments:
        return found
    action = next((arguments[at + 1 :] for at, word in enumerate(arguments) if word.startswith("-exec")), [])
    if action[:1] in ([], ["find"], ["sh"], ["bash"]):
        return []
    words = takewhile(lambda word: word not in (";", "+"), action[1:])
    return written(action[0], filled_in(list(words), found))


def filled_in(arguments: list[str], files: list[str]) -> list[str]:
    """With the files in place of the first `{}`, as `find` and `xargs` put them."""
    if "{}" not in arguments:
        return arguments
    at = arguments.index("{}")
    return [*arguments[:at], *files, *arguments[at + 1 :]]


def listed(words: list[str]) -> list[str]:
    """Where the files are whose names this command prints."""
    program, *arguments = words or [""]
    if program == "find":
        return list(takewhile(lambda word: word[:1] not in "-!(", arguments))
    if program in ("grep", "rg"):
        return (
            operands(without(arguments, *_LEAVING_OUT, "-g", "--glob", "-A", "-B", "-C"))[1:]
            if "-v" not in arguments
            else []
        )
    return operands(arguments) if program in ("ls", "echo") else []


def operands(arguments: list[str]) -> list[str]:
    return [word for word in arguments if word and not word.startswith("-")]


def without(arguments: list[str], *options: str) -> list[str]:
    """Less these options and their values."""
    pairs = pairwise(["", *arguments])
    return [word for before, word in pairs if before not in options and word.partition("=")[0] not in options]


def _values(arguments: list[str], *options: str) -> list[str]:
    joined = [
        value
        for option, _, value in (word.partition("=") for word in arguments)
        if value and option in options
    ]
    return [value for word, value in pairwise(arguments) if word in options] + joined
