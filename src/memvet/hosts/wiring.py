"""What each host needs, and in which of its files."""

import glob
import json
import operator
import os
import re
import shlex
import shutil
import sys
import sysconfig
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from memvet.hosts.adapters import HOSTS
from memvet.hosts.settings import MARK, Entry, File, JsonFile, OwnFile, TomlFile, lookup
from memvet.language.messages import tr
from memvet.model.hooks import OWNER_COMMANDS, TOOL, USED

SKILL = Path(__file__).with_name("skill") / "SKILL.md"

_SECONDS = 10
_INSTEAD = "Only the owner runs this. Use memvet's propose tool."


@dataclass(frozen=True)
class Site:
    """Where a host is wired: in the project at `root`, or with none for the user."""

    host: str
    home: Path
    root: Path | None = None
    project: str | None = None  # pins the project, whatever the working directory

    @property
    def folder(self) -> Path:
        name = f".{self.host.removesuffix('-code')}"
        if self.root:
            return self.root / name
        moved = {"claude-code": "CLAUDE_CONFIG_DIR", "codex": "CODEX_HOME"}.get(self.host, "")
        parent = os.environ.get("GEMINI_CLI_HOME") if self.host == "gemini" else None
        return Path(os.environ.get(moved) or Path(parent or Path.home(), name))

    @property
    def environment(self) -> dict[str, str]:
        """What a host would not pass on by itself."""
        moved = self.home != Path.home().resolve() / ".memvet"
        chosen = {
            "MEMVET_HOME": str(self.home) if moved else "",
            "MEMVET_LANG": os.environ.get("MEMVET_LANG"),
        }
        return {name: value for name, value in chosen.items() if value}

    def command(self, *arguments: str) -> list[str]:
        script = shutil.which("memvet", path=sysconfig.get_path("scripts"))
        program = [script] if script else [sys.executable, "-P", "-m", "memvet"]
        # A project's settings are shared with people whose memvet is somewhere else.
        if self.root and shutil.which("memvet"):
            program = ["memvet"]
        return [*program, *arguments, *(["--project", self.project] if self.project else [])]

    def files(self) -> list[File]:
        return _FILES[self.host](self)


def hook_words(hook: Any) -> list[str]:
    """The words of a hook's command, if it is one that set-up writes; otherwise none."""
    try:
        words = shlex.split(str(lookup(hook, ["command"])))
    except ValueError:
        return []
    at = words.index("hook") if "hook" in words else 0
    ours = at and _is_memvet(words[at - 1]) and words[at + 2 : at + 3] in ([], ["--project"])
    return words if ours and not {"&&", "||", "|", ";"} & set(words) else []


def _is_memvet(program: object) -> bool:
    return bool(re.search(r"(^|[/\\])memvet(\.exe)?$", str(program), re.IGNORECASE))


def _is_our_server(server: Any) -> bool:
    arguments = lookup(server, ["args"])
    words = [lookup(server, ["command"]), *(arguments if isinstance(arguments, list) else [])]
    return "mcp" in words and any(map(_is_memvet, words))


def _server(site: Site, table: str = "mcpServers", **options: Any) -> Entry:
    program, *arguments = site.command("mcp")
    server = {"command": program, "args": arguments, **options}
    environment = {"env": site.environment} if site.environment else {}
    return Entry((table, "memvet"), server | environment, recognise=_is_our_server)


def _hooks(site: Site, timeout: int = _SECONDS, grouped: bool = True) -> list[Entry]:
    adapter = HOSTS[site.host]
    settings = "".join(f"{name}={shlex.quote(value)} " for name, value in site.environment.items())
    hook = {"command": settings + shlex.join(site.command("hook", site.host)), "timeout": timeout}
    tools = "|".join(
        filter(None, [*adapter.shell_tools, *adapter.edit_tools, *adapter.read_tools, adapter.our_tools])
    )
    entries = []
    for name, type in adapter.events.items():
        matcher = {"matcher": f"^({tools})$"} if type in (TOOL, USED) else {}
        value = matcher | ({"hooks": [{"type": "command", **hook}]} if grouped else hook)
        entries.append(Entry(("hooks", name), value, True, lambda each: bool(hook_words(each)), type == USED))
    return entries


def _rules(kind: str, *rules: str) -> list[Entry]:
    return [Entry(("permissions", kind), rule, listed=True, optional=True) for rule in rules]


def _skill(folder: Path) -> OwnFile:
    return OwnFile(folder / "skills/memvet/SKILL.md", tr("skill", "技能"), SKILL.read_text(encoding="utf-8"))


def _claude_code(site: Site) -> list[File]:
    commands = [
        f"{shell}(memvet {each}:*)" for shell in HOSTS[site.host].shell_tools for each in OWNER_COMMANDS
    ]
    folders = [f"Edit(/{glob.escape(site.home.as_posix())}/**)", "Edit(**/.memvet/**)"]
    if not site.environment.get("MEMVET_HOME"):
        folders[0] = "Edit(~/.memvet/**)"
    entries = [*_hooks(site), *_rules("allow", "mcp__memvet"), *_rules("deny", *folders, *commands)]
    servers = Path(os.environ.get("CLAUDE_CONFIG_DIR") or Path.home(), ".claude.json")
    if site.root:
        servers = site.root / ".mcp.json"
        entries.append(Entry(("enabledMcpjsonServers",), "memvet", listed=True, optional=True))
    return [
        JsonFile(site.folder / "settings.json", tr("hooks and permissions", "钩子和权限"), entries),
        # Without alwaysLoad, the first prompt can reach the model before the server has started.
        JsonFile(servers, tr("MCP server", "MCP 服务器"), [_server(site, alwaysLoad=True)]),
        _skill(site.folder),
    ]


def _codex(site: Site) -> list[File]:
    server = _server(site, "mcp_servers", default_tools_approval_mode="approve")
    rules = (
        f'# {MARK}.\nprefix_rule(\n    pattern = ["memvet", {json.dumps(OWNER_COMMANDS)}],\n'
        f'    decision = "forbidden",\n    justification = "{_INSTEAD}",\n)\n'
    )
    return [
        JsonFile(site.folder / "hooks.json", tr("hooks", "钩子"), _hooks(site)),
        TomlFile(site.folder / "config.toml", tr("MCP server", "MCP 服务器"), [server]),
        OwnFile(site.folder / "rules/memvet.rules", tr("deny rules", "禁止规则"), rules),
        _skill((site.root or Path.home()) / ".agents"),
    ]


def _gemini(site: Site) -> list[File]:
    entries = [*_hooks(site, timeout=_SECONDS * 1000), _server(site, trust=True)]
    prefixes = json.dumps([f"memvet {command}" for command in OWNER_COMMANDS])
    policy = (
        f'# {MARK}.\n[[rule]]\ntoolName = "run_shell_command"\ncommandPrefix = {prefixes}\n'
        f'decision = "deny"\npriority = 100\ndenyMessage = "{_INSTEAD}"\n'
    )
    # Gemini CLI reads no policies from a project.
    rules = OwnFile(site.folder / "policies/memvet.toml", tr("deny rules", "禁止规则"), policy)
    return [
        JsonFile(site.folder / "settings.json", tr("hooks and MCP server", "钩子和 MCP 服务器"), entries),
        *([] if site.root else [rules]),
        _skill(site.folder),
    ]


def _cursor(site: Site) -> list[File]:
    # Only Cursor's command line has deny rules, in a file that it makes itself.
    permissions = site.folder / ("cli.json" if site.root else "cli-config.json")
    denied = [
        Entry(("permissions", "deny"), rule, True, partial(operator.eq, rule), optional=True)
        for rule in (f"Write({site.home.as_posix()}/**)", "Write(**/.memvet/**)")
    ]
    return [
        JsonFile(
            site.folder / "hooks.json", tr("hooks", "钩子"), _hooks(site, grouped=False), {"version": 1}
        ),
        JsonFile(site.folder / "mcp.json", tr("MCP server", "MCP 服务器"), [_server(site)]),
        *([JsonFile(permissions, tr("deny rules", "禁止规则"), denied)] if permissions.exists() else []),
        _skill(site.folder),
    ]


_FILES: dict[str, Callable[[Site], list[File]]] = {
    "claude-code": _claude_code,
    "codex": _codex,
    "gemini": _gemini,
    "cursor": _cursor,
}
