"""The instruction files of the common hosts, known by their names."""

import re
from pathlib import PurePath

_INSTRUCTIONS = re.compile(
    r"""(?x)(?:^|/)(?:
        (?:CLAUDE|AGENTS?|GEMINI|QWEN)(?:\.local|\.override)?\.md
        | \.(?:cursor|windsurf|cline|roo)rules
        | \.github/(?:copilot-instructions|instructions/.+\.instructions)\.md
        | \.junie/guidelines\.md
        | (?:\.clinerules|\.kiro/steering|\.[a-z]+/rules(?:-[\w-]+)?)/.+\.mdc?
    )$"""
)


def is_instruction_file(path: PurePath | str) -> bool:
    """Its authors' own word to an agent, unlike an index that an agent keeps."""
    name = path if isinstance(path, str) else path.as_posix()
    return name.endswith((".md", ".mdc", "rules")) and bool(_INSTRUCTIONS.search(name))


def is_named_like_one(path: PurePath) -> bool:
    """For a file that the user names: a copy, a translation or a skill must not be rewritten as an index either."""
    variant = (
        r"(?i)(?:claude|agents?|gemini|qwen|skill|copilot-instructions)\..*|.*\.(?:mdc|instructions\.md)"
    )
    return is_instruction_file(path) or bool(re.fullmatch(variant, path.name))


def folder_of(file: str) -> str:
    """The folder that an instruction file speaks of: its own or, inside a host's, the one above that."""
    return re.sub(r"(?:^|/)(?:\.[^/]+/.*|[^/]*)$", "", file, count=1)
