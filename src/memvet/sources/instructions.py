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


def folder_of(file: str) -> str:
    """The folder that an instruction file speaks of: its own or, inside a host's, the one above that."""
    return re.sub(r"(?:^|/)(?:\.[^/]+/.*|[^/]*)$", "", file, count=1)
