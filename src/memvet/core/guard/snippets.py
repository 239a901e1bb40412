"""What a few lines of Python or JavaScript in a shell command would write, as far as their text shows."""

import re
from collections import Counter

_STRING = r"""["']([^"'\n]{1,500})["']"""
_WRITING_CALLS = (
    rf"""\bopen\((?:[\w.]{{1,40}}\()?f?{_STRING}\)?, ?(?:mode=)?["'](?:[wax]|r\+)""",
    rf"""{_STRING}\)(?:\.expanduser\(\))?\)?\.(?:write_text|write_bytes|unlink|open\(["'][wa])""",
    rf"""\b(?:(?:write|append)File|unlink|os\.remove|rmtree|rm|File\.write)(?:Sync)?\((?:[\w.]{{1,40}}\()?{_STRING}""",
    rf"""\b(?:shutil\.(?:copy\w{{0,4}}|move)|os\.(?:rename|replace))\([^,\n]{{1,500}}, ?\(?{_STRING}""",
)
_LONGEST = 100_000
_NAMES = 20


def written_by_code(code: str) -> list[str]:
    code = _joined(code[:_LONGEST].replace("Path.home()", '"~"'))
    # A path is often given a name first.
    named = re.findall(rf"\b(\w{{1,40}}) ?= ?(?:[\w.]{{1,40}}\()?{_STRING}", code)
    times = Counter(name for name, _ in named)
    for name, path in [each for each in named if times[each[0]] == 1][:_NAMES]:
        literal = f'("{path}")'.replace("\\", "/")
        code = _joined(re.sub(rf"""(?<![\w."'/]){name}\b(?! ?=)""", literal, code, count=_NAMES))
    return [path for call in _WRITING_CALLS for path in re.findall(call, code.replace('(("', '("'))]


def _joined(code: str) -> str:
    """With `"a" / "b"` as one string."""
    return re.sub(r"""["']\)? ?/ ?["']""", "/", code)


def library_calls(code: str) -> list[list[str]]:
    """Methods called in a Python snippet that opens a `Memory`; they are named like the commands."""
    if not re.search(r"\b(?:from|import) memvet\b", code) or "Memory(" not in code:
        return []
    return [[method] for method in re.findall(r"\.(\w{1,20})\(", code[:_LONGEST])]
