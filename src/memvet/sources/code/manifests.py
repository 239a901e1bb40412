"""What a manifest declares: its scripts or targets, and the versions of runtimes and dependencies."""

import json
import re
import tomllib
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

# By kind and name: a script's or target's body, or a version.
Declared = dict[tuple[str, str], str]

RUNTIMES = ("python", "node", "go", "rust", "ruby", "java", "php", "net")
_PINS = {".nvmrc": "node", ".node-version": "node", ".python-version": "python", ".ruby-version": "ruby"}
_FILES = {
    "script": r"package\.json",
    "make": r"(?:GNU)?[Mm]akefile(?:\.\w+)?|.+\.mk",
    "just": r"\.?[Jj]ustfile|.+\.just",
    "version": r"package\.json|pyproject\.toml|Cargo\.toml|go\.mod|requirements[\w-]*\.txt|setup\.(?:py|cfg)"
    r"|rust-toolchain\.toml|\.tool-versions|\.nvmrc|\.(?:node|python|ruby)-version|pom\.xml|Gemfile"
    r"|composer\.json|build\.gradle(?:\.kts)?|.+\.csproj|Dockerfile|(?:docker-)?compose\.ya?ml",
}
_ALIASES = {"nodejs": "node", "golang": "go", "nextjs": "next", "tailwind": "tailwindcss"}
_ALIASES |= {"postgresql": "postgres", "springframeworkboot": "springboot"}
_REQUIREMENT = r"([\w.-]+)(?:\[.*?\])?\s*(?:<[^,]*,\s*)?[=~>]=\s*(\d[\d.]*)"
_LOWEST = re.compile(r"[\s^~>=v]*(\d+(?:\.\d+)*)")
_LINES = {
    "go.mod": r"^\s*(?:require )?(?:\S+/)??([\w.-]+)(?:/v\d+)? v?(\d[\d.]*)\S*$",
    ".tool-versions": r"^(\w+) +(\d[\d.]*)",
    "pom.xml": r"<([\w-]+)\.version>(\d[\d.]*)",
    "Gemfile": r"^\s*(?:gem ['\"])?([\w-]+)['\", ]+[~>= ]*(\d[\d.]*)",
    "Dockerfile": r"^FROM (?:\S+ )??(?:\S+/)?([\w-]+):v?(\d[\d.]*)",
    "compose": r"^\s*image: ['\"]?(?:\S+/)?([\w-]+):v?(\d[\d.]*)",
    "csproj": r"(?:<TargetFrameworks?>|Include=\")(net(?=\d)|[\w.]+(?=\"))(?:\" Version=\")?(\d[\d.]*)",
    "gradle": r"(?:(?<![\w.-])(?:org\.)?([\w.-]{1,80})(?:['\")]+ version ['\"]|:)"
    r"|sourceCompatibility\D{1,30}|LanguageVersion\.of\()(\d[\d.]*)",
    "setup.py": r"(python)_requires\W+(\d[\d.]*)",
    "setup.cfg": r"(python)_requires\W+(\d[\d.]*)",
}


@lru_cache(maxsize=4096)
def is_manifest(kind: str, name: str) -> bool:
    return bool(re.fullmatch(_FILES[kind], name))


@lru_cache(maxsize=4096)
def package_key(name: str) -> str:
    """One key for "Next.js" and `next`, or for "Tailwind CSS" and `tailwindcss`."""
    # A framework's main package goes by its maker's name: `@angular/core`, `laravel/framework`.
    key = re.sub(r"/(?:core|framework)$|[\W_]", "", name.lower().removesuffix(".js"))
    return _ALIASES.get(key, key)


def declared(name: str, data: bytes) -> Declared | None:
    """None if it cannot be parsed, which is not the same as declaring nothing."""
    text = data.decode("utf-8-sig", "replace").replace("\r\n", "\n")
    if not text.strip():
        return {}
    for kind in ("make", "just"):
        if is_manifest(kind, name):
            return {(kind, target): body for target, body in _rules(text, kind)}
    try:
        found: Declared = {}
        if name == "package.json":
            found = {("script", key): str(body) for key, body in json.loads(text).get("scripts", {}).items()}
        for package, wanted in _versions(name, text):
            number = _LOWEST.match(str(wanted))
            found.setdefault(("version", package_key(package)), number[1] if number else "")
        return found
    except (ValueError, AttributeError, TypeError, RecursionError):
        return None


def _rules(text: str, kind: str) -> Iterator[tuple[str, str]]:
    head = r"([\w./%-][^:=#\n]*)" if kind == "make" else r"(?:@|alias |mod )?([\w-]+)[^:\n]*"
    colon = "::?(?![:=])" if kind == "make" else ":"
    for rule in re.finditer(rf"(?m)^{head}{colon}(.*(?:\n[ \t].*)*)", text):
        if not rule[1].startswith("."):
            yield from ((target, re.sub("##.*", "", rule[2]).strip()) for target in rule[1].split())


def _versions(name: str, text: str) -> Iterator[tuple[str, Any]]:
    if name in _PINS:
        yield _PINS[name], text
    elif name == "package.json":
        package = json.loads(text)
        tool, _, version = package.get("packageManager", "").partition("@")
        yield from [(tool, version)] if tool else []
        for table in ("engines", "dependencies", "devDependencies", "peerDependencies"):
            yield from package.get(table, {}).items()
    elif name == "composer.json":
        yield from json.loads(text).get("require", {}).items()
    elif name.endswith(".toml"):
        yield from _in_toml("", tomllib.loads(text))
    else:
        pattern = next((pattern for part, pattern in _LINES.items() if part in name), "^" + _REQUIREMENT)
        # Gradle gives Java's version without its name.
        yield from ((package or "java", at) for package, at in re.findall(pattern, text, re.MULTILINE))


def _in_toml(key: str, value: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(value, list):
        named = (re.match(rf"{_REQUIREMENT}|([\w.-]+)", each) for each in value if isinstance(each, str))
        yield from ((each[1] or each[3], each[2]) for each in named if each and "dependenc" in key)
    elif isinstance(value, dict):
        for name, inner in value.items():
            if key.endswith("dependencies") and not isinstance(inner, list):
                yield name, inner.get("version") if isinstance(inner, dict) else inner
            else:
                yield from _in_toml(f"{key}.{name}", inner)
    elif key.endswith(("requires-python", "rust-version", "toolchain.channel")):
        yield "python" if key.endswith("python") else "rust", value
