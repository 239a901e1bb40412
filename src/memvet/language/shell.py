"""A shell script as the simple commands in it. Nothing is run or expanded."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice

# Far more than a command line has. Here-documents and quoted text count as one token.
_TOKENS = 20_000
_DEPTH = 8
_IN_A_WORD = 100
# How agents pass a commit message. The quotes and brackets inside it need not match.
_QUOTED_DOCUMENT = r"""(?s)\$\(cat ?<<-? ?[\\'"]?([\w-]++)['"]?\r?\n.*?(?:\n[ \t]*+\1\s*+\)|\Z)"""
_BRACKETED = r"\((?:[^()]++|\([^()]*+\))*+\)"
# The brackets in a here-document need not match, so a `$(…)` that has one is read as a subshell.
_WITH_DOCUMENT = r"\([^\n()<]{0,200}+<<(?!<)"
_CASE_LABEL = r"(?:\s|#[^\n]*+)*+(?!esac\b)[^)\n]{1,500}+\)"


class Quoted(str):
    """A word that was written in quotes."""


class Command:
    def __init__(self, piped: "Command | None" = None, subshells: int = 0) -> None:
        self.words: list[str] = []
        self.outputs: list[str] = []  # the files that it is redirected into
        self.given = ""  # its here-document or here-string
        self.piped = piped  # the command whose output it reads
        self.subshells = subshells  # how many brackets it stands in


@cache
def _token() -> re.Pattern[str]:
    return re.compile(
        rf"""(?P<skip>(?:[ \t\r]|\\\r?\n)++|\#[^\n]*+|\({_BRACKETED}\))
        |(?P<redirect>[0-9]{{0,2}}(?:<<<|<<-?|>>|>&|>\||<&|[<>](?!\())|&>>?)
        |(?P<end>\|\||&&|;;&?|[<>]\(|[;&|\n()])
        |(?P<word>\[\[\ [^\n]{{1,500}}?\ \]\]
            |(?:[^\s;&|()<>'"`\\$]++|\\.|'[^']*+'|\$'(?:[^'\\]++|\\.)*+'|`[^`]*+`
            |"(?:[^"\\$]++|\\.|\${_BRACKETED}|\$)*+"
            |(?:\$(?!{_WITH_DOCUMENT})|(?<=[=@])){_BRACKETED}|\$)++)
        |(?P<unclosed>['"`].*)""",
        re.VERBOSE | re.DOTALL,
    )


def commands(script: str, depth: int = 0) -> Iterator[Command]:
    """In the order in which they run, those inside `$(…)` included."""
    reader = _Reader(re.sub(_QUOTED_DOCUMENT, "", script) if "$(cat" in script else script, depth)
    for _ in range(_TOKENS):
        if not reader.advance():
            break
    return (command for command in reader.found if command.words or command.outputs)


class _Reader:
    def __init__(self, script: str, depth: int) -> None:
        self.script, self.depth, self.at = script, depth, 0
        self.found = [Command()]
        self.redirect = ""
        self.documents: list[tuple[Command, str]] = []

    def advance(self) -> bool:
        match = _token().search(self.script, self.at)
        if not match:
            return False
        self.at = match.end()
        if match.lastgroup == "redirect":
            self.redirect = match[0].lstrip("0123456789")
        elif match.lastgroup == "end":
            self._end(match[0])
        elif match.lastgroup == "word":
            self._word(match[0])
        if match[0][:2] == ";;" or (match[0] == "in" and self.found[-1].words[-3:-2] == ["case"]):
            self._pass_label()
        return True

    def _pass_label(self) -> None:
        """`npm|yarn)` in a `case` runs nothing."""
        if not self.documents and (label := re.compile(_CASE_LABEL).match(self.script, self.at)):
            self.at = label.end()
            self._end(";")

    def _end(self, mark: str) -> None:
        last = self.found[-1]
        subshells = max(0, last.subshells + mark.endswith("(") - (mark == ")"))
        self.found.append(Command(piped=last if mark == "|" else None, subshells=subshells))
        self.redirect = ""
        while mark == "\n" and self.documents:
            command, delimiter = self.documents.pop(0)
            end = re.compile(rf"(?m)^\t*{re.escape(delimiter)}\r?$").search(self.script, self.at)
            command.given = self.script[self.at : end.start() if end else None]
            self.at = end.end() if end else len(self.script)

    def _word(self, written: str) -> None:
        command, word = self.found[-1], _unquoted(written)
        if self.depth < _DEPTH:
            for inner in islice(_substitutions(written), _IN_A_WORD):
                for each in commands(inner, self.depth + 1):
                    each.subshells += command.subshells + 1
                    self.found.insert(-1, each)
        redirect, self.redirect = self.redirect, ""
        if not redirect:
            command.words.append(word)
        elif redirect == "<<<":
            command.given = word
        elif redirect.startswith("<<"):
            self.documents.append((command, word))
        elif ">" in redirect and not (redirect == ">&" and word in ("1", "2", "-")):
            command.outputs.append(word)


def _unquoted(word: str) -> str:
    if "'" not in word and '"' not in word and "\\" not in word:
        return word

    def plain(match: re.Match[str]) -> str:
        return re.sub(r'\\(["\\$`])', r"\1", match[2]) if match[2] else match[1] or match[3] or ""

    return Quoted(re.sub(r"""(?s)\$?'([^']*+)'|"((?:[^"\\]++|\\.)*+)"|\\\n|\\(.)""", plain, word))


def _substitutions(word: str) -> Iterator[str]:
    if "$(" not in word and "`" not in word:
        return
    inside_quotes = False
    pattern = r"""(?s)\\.|"|'|`([^`]*+)`|\$\((?!\()((?:[^()]++|\([^()]*+\))*+)(?:\)|\(.*)?"""
    literal_until = 0
    for match in re.finditer(pattern, word):
        if match.start() < literal_until:
            continue
        if match[0] == '"':
            inside_quotes = not inside_quotes
        elif match[0] == "'" and not inside_quotes:
            literal_until = word.find("'", match.end()) + 1
        elif inner := match[1] or match[2]:
            yield inner
