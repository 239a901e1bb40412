"""Which files a program would change, going by its arguments.

Readers are listed, not writers: a program that is not known here is taken to change every path that it is given.
"""

import re
from itertools import pairwise, takewhile

from memvet.gates.snippets import written_by_code

INTERPRETERS = {"python", "py", "node", "ruby", "perl", "php", "bun", "deno"}

_READERS = frozenset(
    """
    cat bat batcat tac nl head tail less more most glow mdcat view zcat zless bzcat xzcat strings od xxd hexdump
    grep egrep fgrep zgrep rg ag ack fd fdfind fzf locate ls ll la dir eza exa lsd tree du dust ncdu df stat file
    wc cloc tokei lsof fuser getfacl lsattr inotifywait diff colordiff delta difft sdiff cmp comm
    md5 md5sum shasum sha1sum sha256sum sha512sum b2sum cksum base64 jq tomlq cut tr uniq paste join column
    fold fmt rev expand basename dirname realpath readlink echo printf test [ [[ case read which type
    open xdg-open code pbcopy xclip yamllint markdownlint codespell vale
    """.split()  # noqa: SIM905
)
# These leave the working tree as it is.
_GIT_READERS = frozenset(
    """
    status log diff show blame annotate grep shortlog whatchanged reflog rev-parse rev-list describe cat-file
    ls-files ls-tree diff-tree check-ignore check-attr archive add commit push fetch branch tag remote config
    """.split()  # noqa: SIM905
)
_COPIERS = {"cp", "ln", "install", "rsync", "scp"}
_COMPRESSORS = {"gzip", "gunzip", "bzip2", "bunzip2", "xz", "unxz", "zstd"}
# Programs that read, but for the value of one option.
_OUTPUT_OPTION = {"sort": "-o", "unzip": "-d", "pandoc": "-o", "iconv": "-o"}

_ONLY_LOOKING = {"--help", "--check", "--dry-run", "--list", "--stdout"}
_LEAVING_OUT = ("--exclude", "--extend-exclude", "--exclude-dir", "--ignore", "--ignore-pattern", "--skip")
# Options whose value is read, or is no file at all.
_NOT_WRITTEN = {
    "touch": ("-r",),
    "patch": ("-i",),
    "zip": ("-x",),
    "rsync": ("--include", "--exclude-from", "--filter"),
    "git": ("-c", "-e", "-m"),
    "gh": ("--title", "--body", "--body-file", "-t", "-b", "-F"),
}
_WRITING_SQL = r"(?im)(?:^|;)[ \t]*+(?:insert|update|delete|drop|alter|replace|create|\.import|\.restore)\b"


def written(program: str, arguments: list[str], given: str = "") -> list[str]:
    """`given` is the program's standard input, where the script shows it."""
    if program in _READERS or not _ONLY_LOOKING.isdisjoint(arguments):
        return []
    arguments = without(arguments, *_LEAVING_OUT, *_NOT_WRITTEN.get(program, ()))
    match program:
        case "sed" | "gsed" | "yq" | "perl" if any(
            re.match(r"-[a-z0E]{0,3}i|--in-?place", a) for a in arguments
        ):
            files = without(arguments, "-e", "--expression", "-f")
            # The first operand is the script, unless an option gave that.
            return operands(files)[files == arguments :]
        case "awk" | "gawk" if "inplace" in _after(arguments, "-i"):
            return operands(arguments)[2:]
        case "sqlite3" if re.search(_WRITING_SQL, "\n".join([*operands(arguments)[1:], given])):
            return operands(arguments)[:1]
        case "sed" | "gsed" | "yq" | "awk" | "gawk" | "sqlite3":
            return []
        case "git":
            return _written_by_git(arguments)
        case "find":
            return _written_by_find(arguments)
        case "tar":
            extracts = arguments and re.match(r"-?[a-z]{0,3}x|--extract", arguments[0])
            return (_after(arguments, "-C") or ["."]) if extracts else []
        case "zip":
            return operands(arguments)[:1]
        case "dd":
            return [word.removeprefix("of=") for word in arguments if word.startswith("of=")]
        case "apply_patch":
            return patched_files("\n".join([*arguments, given]))
        case _:
            return _written_by_others(program, arguments, given)


def _written_by_others(program: str, arguments: list[str], given: str) -> list[str]:
    if program in INTERPRETERS:
        return written_by_code("\n".join([*arguments, given]))
    if program in _OUTPUT_OPTION:
        return _after(arguments, _OUTPUT_OPTION[program])
    if program in _COMPRESSORS and any(re.fullmatch(r"-\w*[clt]\w*", word) for word in arguments):
        return []
    values = [word.partition("=")[2] for word in arguments if re.match(r"--[\w-]+=.", word)]
    if program in _COPIERS:
        folder = _after(arguments, "-t") if program != "rsync" else []
        return values + (folder or operands(arguments)[-1:])
    return [word for word in operands(arguments) + values if not _is_prose(word)]


def _is_prose(word: str) -> bool:
    """A sentence or a link may mention a path without naming it."""
    return "://" in word or (
        len(word.split()) > 1 and not word.startswith(("/", "./", "../", "~", "$", ".memvet/"))
    )


def _written_by_git(arguments: list[str]) -> list[str]:
    folder = [".", *_after(arguments, "-C")][-1]
    command, *paths = operands(without(arguments, "-C")) or ["status"]
    if command in _GIT_READERS or (command == "stash" and paths[:1] in (["list"], ["show"])):
        return []
    index_only = {"--cached", "--staged"} & set(arguments) and "--worktree" not in arguments
    if index_only or (command == "reset" and "--hard" not in arguments):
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
            operands(without(arguments, *_LEAVING_OUT, "-g", "--glob"))[1:] if "-v" not in arguments else []
        )
    return operands(arguments) if program in ("ls", "echo") else []


def patched_files(patch: str) -> list[str]:
    """The files that a patch in Codex's format changes."""
    named = re.findall(r"(?m)^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)", patch)
    return [name.strip() for name in named]


def operands(arguments: list[str]) -> list[str]:
    return [word for word in arguments if word and not word.startswith("-")]


def without(arguments: list[str], *options: str) -> list[str]:
    """Less these options and their values."""
    pairs = pairwise(["", *arguments])
    return [word for before, word in pairs if before not in options and word.partition("=")[0] not in options]


def _after(arguments: list[str], option: str) -> list[str]:
    return [value for word, value in pairwise(arguments) if word == option]
