"""What each host needs, and in which of its files."""

import glob
import json
import operator
import os
import re
import shutil
import sys
import sysconfig
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from memvet.frozen import frozen
from memvet.hosts.adapters import HOSTS
from memvet.hosts.commands import FORGIVING, for_posix, for_powershell, hook_words, is_memvet
from memvet.hosts.settings import MARK, Entry, File, JsonFile, OwnFile, TomlFile, lookup
from memvet.language.messages import tr
from memvet.model.hooks import OWNER_COMMANDS, TOOL, USED

SKILL = Path(__file__).with_name("skill") / "SKILL.md"

_PLUGIN = Path(__file__).with_name("opencode.js")
_IN_A_PROJECT = {host: f".{host}" for host in HOSTS} | {"claude-code": ".claude", "copilot": ".github"}
_SECONDS = 10
_INSTEAD = "Only the owner runs this. Use memvet's propose tool."


@frozen
class Site:
    """Where a host is wired: in the project at `root`, or with none for the user."""

    host: str
    home: Path
    root: Path | None = None
    project: str | None = None  # pins the project, whatever the working directory

    @property
    def folder(self) -> Path:
        return self.root / _IN_A_PROJECT[self.host] if self.root else _user_folder(self.host)

    @property
    def powershell(self) -> bool:
        """Whether the host runs hooks in PowerShell."""
        return sys.platform == "win32"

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


def _user_folder(host: str) -> Path:
    def folder(variable: str, usual: Path) -> Path:
        return Path(os.environ.get(variable) or usual).expanduser()

    home = Path.home()
    config = folder("XDG_CONFIG_HOME", home / ".config")
    apps = {
        "darwin": home / "Library/Application Support",
        "win32": folder("APPDATA", home / "AppData/Roaming"),
    }
    return {
        "claude-code": folder("CLAUDE_CONFIG_DIR", home / ".claude"),
        "codex": folder("CODEX_HOME", home / ".codex"),
        "gemini": folder("GEMINI_CLI_HOME", home) / ".gemini",
        "cursor": home / ".cursor",
        "opencode": config / "opencode",
        "copilot": folder("COPILOT_HOME", home / ".copilot"),
        "qwen": folder("QWEN_HOME", home / ".qwen"),
        "claude-desktop": apps.get(sys.platform, config) / "Claude",
    }[host]


def installed_hosts() -> list[str]:
    """Those that have made their folder, or whose program is on the PATH."""
    return [host for host in HOSTS if _user_folder(host).is_dir() or shutil.which(host.removesuffix("-code"))]


def server_words(server: Any) -> list[Any]:
    """Its program and arguments, which OpenCode keeps in one list."""
    parts = (lookup(server, ["command"]), lookup(server, ["args"]))
    return [word for part in parts if part for word in (part if isinstance(part, list) else [part])]


def _is_our_server(server: Any) -> bool:
    words = server_words(server)
    return "mcp" in words and any(map(is_memvet, words))


def _server(site: Site, table: str = "mcpServers", **options: Any) -> Entry:
    program, *arguments = site.command("mcp")
    server = {"command": program, "args": arguments, **options}
    environment = {"env": site.environment} if site.environment else {}
    return Entry((table, "memvet"), server | environment, recognise=_is_our_server)


def _command(site: Site, timeout: int = _SECONDS, *, names_shell: bool = False) -> dict[str, Any]:
    """`names_shell` is for a host that may choose another shell on Windows."""
    spell = for_powershell if site.powershell else for_posix
    shell = {"shell": "powershell"} if site.powershell and names_shell else {}
    return {"command": spell(site.command("hook", site.host), site.environment), **shell, "timeout": timeout}


def _tools(host: str) -> list[str]:
    adapter = HOSTS[host]
    return list(
        filter(None, [*adapter.shell_tools, *adapter.edit_tools, *adapter.read_tools, adapter.our_tools])
    )


def _hooks(site: Site, hook: dict[str, Any], grouped: bool = True) -> list[Entry]:
    entries = []
    for name, type in HOSTS[site.host].events.items():
        matcher = {"matcher": f"^({'|'.join(_tools(site.host))})$"} if type in (TOOL, USED) else {}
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
    # Its rules spell C:\Users as /c/Users.
    home = re.sub(r"^(\w):", lambda drive: f"/{drive[1].lower()}", site.home.as_posix())
    folders = [f"Edit(/{glob.escape(home)}/**)", "Edit(**/.memvet/**)"]
    if not site.environment.get("MEMVET_HOME"):
        folders[0] = "Edit(~/.memvet/**)"
    entries = [
        *_hooks(site, _command(site, names_shell=True)),
        *_rules("allow", "mcp__memvet"),
        *_rules("deny", *folders, *commands),
    ]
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
    # Codex gives a server only the variables that are named.
    server = _server(site, "mcp_servers", default_tools_approval_mode="approve", env_vars=["MEMVET_OFF"])
    rules = (
        f'# {MARK}.\nprefix_rule(\n    pattern = ["memvet", {json.dumps(OWNER_COMMANDS)}],\n'
        f'    decision = "forbidden",\n    justification = "{_INSTEAD}",\n)\n'
    )
    return [
        JsonFile(site.folder / "hooks.json", tr("hooks", "钩子"), _hooks(site, _command(site))),
        TomlFile(site.folder / "config.toml", tr("MCP server", "MCP 服务器"), [server]),
        OwnFile(site.folder / "rules/memvet.rules", tr("deny rules", "禁止规则"), rules),
        _skill((site.root or Path.home()) / ".agents"),
    ]


def _gemini(site: Site) -> list[File]:
    entries = [*_hooks(site, _command(site, _SECONDS * 1000)), _server(site, trust=True)]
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
            site.folder / "hooks.json",
            tr("hooks", "钩子"),
            _hooks(site, _command(site), grouped=False),
            {"version": 1},
        ),
        JsonFile(site.folder / "mcp.json", tr("MCP server", "MCP 服务器"), [_server(site)]),
        *([JsonFile(permissions, tr("deny rules", "禁止规则"), denied)] if permissions.exists() else []),
        _skill(site.folder),
    ]


def _opencode(site: Site) -> list[File]:
    environment = {"environment": site.environment} if site.environment else {}
    server = {"type": "local", "command": site.command("mcp"), **environment}
    settings = {"command": site.command("hook", site.host), "environment": site.environment}
    plugin = _PLUGIN.read_text(encoding="utf-8").replace("TOOL_NAMES", json.dumps(_tools(site.host)), 1)
    name = "opencode.jsonc" if (site.folder / "opencode.jsonc").exists() else "opencode.json"
    # OpenCode adds this line to a file that lacks it.
    schema = {"$schema": "https://opencode.ai/config.json"}
    entry = Entry(("mcp", "memvet"), server, recognise=_is_our_server)
    return [
        JsonFile(site.folder / name, tr("MCP server", "MCP 服务器"), [entry], schema),
        OwnFile(
            site.folder / "plugins/memvet.js",
            tr("hooks", "钩子"),
            plugin.replace("SETTINGS", json.dumps(settings), 1),
        ),
        _skill(site.folder),
    ]


def _copilot(site: Site) -> list[File]:
    words = site.command("hook", site.host)
    lines = {
        "bash": for_posix(words, site.environment),
        "powershell": for_powershell(words, site.environment),
    }
    hook = {"type": "command", **{shell: line + FORGIVING[shell] for shell, line in lines.items()}}
    hooks = _hooks(site, hook | {"timeoutSec": _SECONDS}, grouped=False)
    servers = site.folder / ("mcp.json" if site.root else "mcp-config.json")
    return [
        JsonFile(site.folder / "hooks/memvet.json", tr("hooks", "钩子"), hooks, {"version": 1}),
        JsonFile(servers, tr("MCP server", "MCP 服务器"), [_server(site, type="local", tools=["*"])]),
        _skill(site.folder),
    ]


def _qwen(site: Site) -> list[File]:
    entries = [
        *_hooks(site, _command(site, names_shell=True)),
        _server(site, trust=True, alwaysLoadTools=True),
    ]
    return [
        JsonFile(site.folder / "settings.json", tr("hooks and MCP server", "钩子和 MCP 服务器"), entries),
        _skill(site.folder),
    ]


def _claude_desktop(site: Site) -> list[File]:
    path = _user_folder(site.host) / "claude_desktop_config.json"
    return [] if site.root else [JsonFile(path, tr("MCP server", "MCP 服务器"), [_server(site)])]


_FILES: dict[str, Callable[[Site], list[File]]] = {
    "claude-code": _claude_code,
    "codex": _codex,
    "gemini": _gemini,
    "cursor": _cursor,
    "opencode": _opencode,
    "copilot": _copilot,
    "qwen": _qwen,
    "claude-desktop": _claude_desktop,
}
