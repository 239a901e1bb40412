"""memvet's hook as a line for a shell, and recognising such a line again."""

import re
import shlex
from typing import Any

from memvet.hosts.settings import lookup

# Copilot denies the tool call if a hook fails, as it would for a teammate who has no memvet.
FORGIVING = {"bash": " || true", "powershell": "; exit 0"}
_IN_QUOTES = r"'((?:[^']|'')*)'"


def for_posix(words: list[str], environment: dict[str, str]) -> str:
    """`env` lets fish and PowerShell run it too."""
    settings = [f"{name}={value}" for name, value in environment.items()]
    is_plain = not settings and shlex.quote(words[0]) == words[0]
    return shlex.join(words if is_plain else ["env", *settings, *words])


def for_powershell(words: list[str], environment: dict[str, str]) -> str:
    settings = "".join(f"$env:{name}={_quoted(value)}; " for name, value in environment.items())
    return f"{settings}& " + " ".join(
        word if word.replace("-", "").isalnum() else _quoted(word) for word in words
    )


def _quoted(word: str) -> str:
    # PowerShell takes curly quotes for straight ones.
    return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", word) + "'"


def hook_words(hook: Any) -> list[str]:
    """The settings and words of a hook's command, if it is one that set-up writes; otherwise none."""
    line = str(lookup(hook, ["command"]) or lookup(hook, ["bash"])).removesuffix(FORGIVING["bash"])
    if line.startswith(("$env:", "& ")):
        line = re.sub(rf"\$env:(\w+={_IN_QUOTES}); |& (?=\S)", lambda m: f"{m[1]} " if m[1] else "", line)
        line = re.sub(_IN_QUOTES, lambda m: shlex.quote(m[1].replace("''", "'")), line)
    try:
        words = shlex.split(line.removeprefix("env "))
    except ValueError:
        return []
    at = words.index("hook") if "hook" in words else 0
    ours = at and is_memvet(words[at - 1]) and words[at + 2 : at + 3] in ([], ["--project"])
    return words if ours and not {"&&", "||", "|", ";"} & set(words) else []


def is_memvet(program: object) -> bool:
    return bool(re.search(r"(^|[/\\])memvet(\.exe)?$", str(program), re.IGNORECASE))
