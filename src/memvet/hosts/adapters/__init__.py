"""One small adapter for each host: its payload into a `HookEvent`, and a `Reply` into its output.

Every tool call loads these modules, so they import nothing slow: see `model.hooks`.
"""

from memvet.hosts.adapters.base import Adapter
from memvet.hosts.adapters.claude import ClaudeCode, ClaudeDesktop, Trae
from memvet.hosts.adapters.codex import Codex
from memvet.hosts.adapters.copilot import Copilot, VSCode
from memvet.hosts.adapters.cursor import Cursor
from memvet.hosts.adapters.gemini import Gemini, Qwen
from memvet.hosts.adapters.opencode import OpenCode

_SET_UP = (ClaudeCode(), Codex(), Gemini(), Cursor(), OpenCode(), Copilot(), Qwen(), ClaudeDesktop())
HOSTS: dict[str, Adapter] = {each.name: each for each in _SET_UP}


def host_of_client(client: str) -> str | None:
    """The host whose MCP client has this name, so that its tools and its hooks speak as one agent."""
    hosts, client = (*_SET_UP, VSCode(), Trae()), client.lower()
    return next(
        (each.name for each in hosts if client.startswith((each.name, each.client or each.name))), None
    )
