"""PowerShell's common forms, respelled for the reader in `shell`."""

import re

_PIECE = r"""(?sx)
    (?P<comment><\#.*?(?:\#>|\Z)|(?<!\S)\#[^\n]*+|`\r?\n)
    |@(?P<mark>['"])\r?\n(?P<here>.*?)(?:\n(?P=mark)@|\Z)
    |'(?P<single>(?:[^']++|'')*+)'
    |"(?P<double>(?:[^"`]++|`.|"")*+)"
    |\$(?:(?i:env):)?(?P<assigned>\w++)[ \t]*+=[ \t]*+(?P<literal>(?=['"]))?
    |\$\{?(?:(?i:env):)?(?P<variable>\w++)(?:(?<=\w)\}(?=[/\\]))?
    |`(?P<escaped>.)
    |(?P<block>[{}])
    |\\"""

_WRITES_A_FILE = (
    r"""(?i)\[(?:System\.)?IO\.File\]::(?:Write|Append|Delete)\w*\(\s*("[^"\n]*"|'[^'\n]*'|\$\w+)"""
)


def as_posix(script: str) -> str:
    return re.sub(_PIECE, _respelled, re.sub(_WRITES_A_FILE, r" ; Set-Content \1 ; ", script))


def _respelled(piece: re.Match[str]) -> str:
    if (text := piece["here"] or piece["single"]) is not None:
        return "'" + text.replace("''", "'").replace("\\", "/").replace("'", "'\\''") + "'"
    if (text := piece["double"]) is not None:
        text = re.sub(r"(?i)\$(\{?)env:", r"$\1", text.replace("\\", "/")).replace('""', '\\"')
        return '"' + re.sub(r"(?s)`(.)", r"\\\1", text) + '"'
    if piece["assigned"]:
        # Unless a string follows, what follows is run.
        return f"{piece['assigned']}=" if piece["literal"] is not None else " ; "
    if piece["variable"]:
        return f"${piece['variable']}"
    if piece["escaped"]:
        return "\\" + piece["escaped"]
    return " ; " if piece["block"] else "/" if piece[0] == "\\" else " "
