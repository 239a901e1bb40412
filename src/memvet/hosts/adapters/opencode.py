"""OpenCode, whose events reach the hook through the plugin in `opencode.js`."""

from __future__ import annotations

from memvet.hosts.adapters.base import Adapter

TYPE_CHECKING = False
if TYPE_CHECKING:
    pass


class OpenCode(Adapter):
    name = "opencode"
    title = "OpenCode"
    instructions = ("AGENTS.md",)
    shell_tools = ("bash",)
    edit_tools = ("edit", "write", "multiedit", "apply_patch")
    read_tools = ("read",)
