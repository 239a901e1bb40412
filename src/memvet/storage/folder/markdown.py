"""Putting people's text into a Markdown line."""

import re

from memvet.language.fold import one_line

# `@path` is an import in some hosts' memory files.
_ACTIVE = re.compile(r"[\\`*\[\]<>|]|(?<!\w)[_@]|&(?=#?\w+;)|^[#+-]|(?<=^\d)[.)](?= )")


def inline(text: str, width: int = 0) -> str:
    """One line that renders as the text itself."""
    return _ACTIVE.sub(r"\\\g<0>", one_line(text, width))
