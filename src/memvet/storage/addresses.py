"""The addresses by which one git remote may be written."""

import os
import re
from fnmatch import fnmatch
from pathlib import Path

_ADDRESS = r"(?:\w[\w+]*://)?(?:[^/]*@)?([\w.-]{2,})(?::\d+/|:/?|/)(.+)"
# What a hosting service answers to besides its plain address.
_SAME_PLACE = (
    (r"(?:ssh|altssh|www)\.(?=git\w+\.com/|bitbucket\.org/)", ""),
    (r"(?:ssh\.dev\.azure|vs-ssh\.visualstudio)\.com/v3/([^/]+/[^/]+)/", r"dev.azure.com/\1/_git/"),
    (r"([\w-]+)\.visualstudio\.com/(?:defaultcollection/)?", r"dev.azure.com/\1/"),
)


def addresses(url: str, git_config: str) -> list[str]:
    """Each as host/path, with no protocol or credentials: as it is written, then as it resolves. None for a folder."""
    written, meant = _bare(url), _bare(_rewritten(url, git_config))
    if meant:
        host, _, path = meant.partition("/")
        meant = f"{host if url.startswith('http') else _ssh_host(host)}/{path}"
        for other, plain in (
            _SAME_PLACE if "ssh." in meant or "www." in meant or "visualstudio" in meant else ()
        ):
            meant = re.sub(f"^{other}", plain, meant)
    return list(dict.fromkeys(filter(None, (written, meant))))


def _bare(url: str) -> str | None:
    match = re.fullmatch(_ADDRESS, url if ":" in url else "")
    return match and f"{match[1]}/{match[2].rstrip('/').removesuffix('.git')}".lower()


def _rewritten(url: str, git_config: str) -> str:
    """By git's `url.BASE.insteadOf`, of which the longest wins."""
    shared = os.environ.get("XDG_CONFIG_HOME") or "~/.config"
    config = "\n".join((read_quietly(f"{shared}/git/config"), read_quietly("~/.gitconfig"), git_config))
    if "insteadof" not in config.lower():
        return url
    sections = re.findall(r'(?m)^\s*\[url "(.+)"\][ \t]*\n((?:[^\[\n].*\n?)*)', config)
    bases: dict[str, str] = {
        short: base
        for base, rest in sections
        for short in re.findall(r'(?im)^\s*insteadOf\s*=\s*"?([^"\s]+)', rest)
    }
    short: str = max(filter(url.startswith, bases), key=len, default="")
    return bases.get(short, "") + url.removeprefix(short)


def _ssh_host(alias: str) -> str:
    matches = False
    for line in read_quietly("~/.ssh/config").lower().splitlines():
        name, *given = line.replace("=", " ").split() or [""]
        if name in ("host", "match"):
            matches = name == "host" and any(fnmatch(alias, each) for each in given)
        elif name == "hostname" and matches and given:
            return given[0].replace("%h", alias)
    return alias


def read_quietly(given: str | Path) -> str:
    """One of git's or ssh's own files, which may well not be there."""
    path = Path(os.path.expanduser(given))  # noqa: PTH111
    try:
        return path.read_text(encoding="utf-8-sig", errors="replace") if path.is_file() else ""
    except OSError:
        return ""
