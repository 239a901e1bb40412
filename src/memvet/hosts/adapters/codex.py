"""Codex."""

from __future__ import annotations

from memvet.hosts.adapters.base import Adapter

TYPE_CHECKING = False
if TYPE_CHECKING:
    pass


class Codex(Adapter):
    name = "codex"
    title = "Codex"
    instructions = ("AGENTS.md", "AGENTS.override.md")
    edit_tools = ("apply_patch",)
    # Its cap is about 2,500 tokens.
    cap, wide = 7_500, 3

    def typed(self, prompt: str) -> str:
        from memvet.language.prompts import typed_in_codex

        return typed_in_codex(prompt)
