"""What in a Markdown text might name something in the code. It casts wide: git decides which do."""

import posixpath
import re
from collections.abc import Iterator
from urllib.parse import unquote

from memvet.frozen import frozen, replace
from memvet.language.patterns import narrow

_LONGEST_LINE = 2000
_FENCE = re.compile(r"[\s>]*(?:[-*+] |\d+\. )?(`{3,}(?!.*`)|~{3,})")
_SPAN = re.compile(r"(?<!`)(`{1,2})([^`]+)\1")
_ELSEWHERE = re.compile(r"\b[a-z][a-z+]{1,9}://[^\s)`>\"']+|<!--.{0,300}?-->", re.ASCII)
_LINK = re.compile(r"\]\((?:mdc:)?<?([^\s()#<>]+)")
_TAG = re.compile(r"<br ?/?>|</\w+>|(?<![\w/.-])<\w+>(?![/_.-])")
_PATH = re.compile(
    r"[\w.@~$*{</\\-](?:[\w.@+~$*{}<>/\\-]|(?<=/)[(\[]{1,2}[\w.-]+[)\]]{1,2}|,(?=[\w,]*\}))*", re.ASCII
)
_IN_ANY_SCRIPT = re.compile(
    r"(?<![A-Za-z0-9_./-])[A-Za-z.][A-Za-z0-9_.-]{0,80}/[\w./-]{1,120}?\.[a-z]{1,5}(?![a-z])"
)
_PATTERN = re.compile(r"[*{<$]|\.\.\.")
_BRANCH = re.compile(r"([\s│|├└┣┗┃+`\\─━-]*?[├└┣┗+`\\|][─━-]+ ?)(?:[^\w\s.\[(@]+ )?([^\s#]+)")
_RUN = re.compile(
    r"(?<![\w./-])(npm|pnpm|yarn|bun|make|just)((?: +[\w@./:=*\"'-]+){1,8})(?![\w<{$])", re.ASCII
)
_CALLED = re.compile(r"`([\w:.-]+)` ?(?:(?:npm|make|just) )?(script|target|recipe|脚本)")
_KINDS = {"script": "script", "脚本": "script", "target": "make", "recipe": "just"}
_CD = re.compile(r"\bcd +([\w./@-]+)", re.ASCII)
_WORD = re.compile(
    r"(?<![\w/\\-])[A-Za-z_]\w{2,}(?![\w/\\]|\*(?!\*)|-\w|\.[a-z]{1,4}\b(?!\())(\()?", re.ASCII
)
_COMPOUND = re.compile(r"[a-z\d][A-Z]|[A-Za-z\d]_[A-Za-z\d]|[A-Z]{2}[a-z]{2}")
_VERSION = re.compile(
    r"(?<![\w./@-])(\.?[A-Za-z@][\w./@-]{0,60}?)(?:[\s*`:(|]|[>=^~≥@]|(?i:version)|版本|(?<=[a-z]{4})(?=\d+\.\d)){1,12}?"
    r"v?(\d{1,3}(?:\.\d{1,3}){0,2})(?![\w%]|\.\d)",
    re.ASCII,
)
_OPTIONS_WITH_A_FOLDER = ("-C", "--dir", "--prefix", "--cwd", "--directory")
_OPTIONS_WITH_A_PACKAGE = ("--filter", "-F", "--workspace", "workspace", "-f")
# A package manager's own commands come before a script of the same name.
_ITS_OWN = (
    "install",
    "add",
    "remove",
    "update",
    "exec",
    "dlx",
    "publish",
    "pack",
    "link",
    "audit",
    "version",
)


@frozen
class Mention:
    kind: str  # path, script, make, just, symbol or version
    name: str
    line: int
    start: int  # where in the line a mend goes
    written: str  # and what it takes the place of
    setting: str  # prose, span, link, block, tree, or alias for a path after `@/`
    folder: str | None = ""  # where a command is run; None for some package of a workspace
    value: str = ""  # a version
    is_called: bool = False  # a symbol that the text writes as a function


def mentions(text: str) -> Iterator[Mention]:
    fence, folder = "", ""
    branches: list[tuple[int, str]] = []
    for number, whole in enumerate(text.split("\n"), 1):
        line = _blanked(_ELSEWHERE, narrow(whole[:_LONGEST_LINE]))
        if (
            (mark := _FENCE.match(line))
            and mark[1].startswith(fence)
            and not (fence and line[mark.end() :].strip())
        ):
            fence, folder, branches = "" if fence else mark[1], "", []
            continue
        if fence and (node := _in_tree(number, line, branches)):
            yield node
            line = " " * (end := node.start + len(node.written)) + line[end:]
        spans = [] if fence else [found.span(2) for found in _SPAN.finditer(line)]
        moves = [(found.end(), found[1]) for found in _CD.finditer(line)]
        entered = [
            Mention("path", to.rstrip("/"), number, end - len(to), to.rstrip("/"), "")
            for end, to in moves
            if "/" not in to.rstrip("/")
        ]
        for each in (*entered, *_paths(number, line), *_targets(number, line), *_words(number, line)):
            in_span = any(start <= each.start < end for start, end in spans)
            setting = each.setting or ("block" if fence else "span" if in_span else "prose")
            moved = next((to for end, to in reversed(moves) if end < each.start), folder)
            where = each.folder if each.folder is None else posixpath.join(moved, each.folder)
            if setting != "prose" or _stands_out(each, line):
                yield replace(each, setting=setting, folder=where)
        if fence and moves and "&&" not in line:
            folder = moves[-1][1]


def _blanked(pattern: re.Pattern[str], line: str) -> str:
    return pattern.sub(lambda found: " " * len(found[0]), line)


def _stands_out(mention: Mention, line: str) -> bool:
    """In plain prose, a name must not be able to pass for an ordinary word."""
    if mention.kind in ("make", "just"):
        before, after = line[: mention.start], line[mention.start + len(mention.written) :]
        is_run = re.search(r"(?i)\b(?:run|use|with|via)\W+\w+ +$", before)
        return bool(is_run or (re.search(r"(?:make|just) +$", before) and not re.match(" [a-z]", after)))
    if mention.kind == "path":
        return "/" in mention.written or "." in mention.written
    return mention.kind != "symbol" or bool(_COMPOUND.search(mention.name))


def _in_tree(number: int, line: str, branches: list[tuple[int, str]]) -> Mention | None:
    """A line of a drawn or indented tree of folders, under the whole path that its branches give it."""
    drawn = _BRANCH.match(line)
    found = drawn or re.match(r"(\s*)([\w.@/\[\]-]+)\s*(?:$|#|//|[-←<—(])", line)
    if not found:
        return None
    while branches and branches[-1][0] >= found.start(2):
        branches.pop()
    name = found[2]
    if not (drawn or branches or name.endswith("/")):
        return None
    path = posixpath.join(branches[-1][1] if branches else "", name.strip("/"))
    branches.append((found.start(2), path))
    return Mention("path", posixpath.normpath(path), number, found.start(2), name.rstrip("/"), "tree")


def _paths(number: int, line: str) -> Iterator[Mention]:
    for found in _LINK.finditer(line):
        yield Mention(
            "path", unquote(found[1]).rstrip("/"), number, found.start(1), found[1].rstrip("/"), "link"
        )
    line = _blanked(_TAG, _blanked(_LINK, line))
    alone = {found.span(2) for found in _SPAN.finditer(line)}
    for start, end in alone:
        # A name with spaces, or in another script, shows its bounds only in a span of its own.
        if not _PATH.fullmatch(name := line[start:end]) and re.fullmatch(r"[\w./ -]+(?:\.\w+|/)", name):
            yield Mention("path", name.rstrip("/"), number, start, name.rstrip("/"), "")
    for found in _IN_ANY_SCRIPT.finditer(line) if not line.isascii() else ():
        if not found[0].isascii() and found.span() not in alone:
            yield Mention("path", found[0], number, found.start(), found[0], "")
    for found in _PATH.finditer(line):
        word = found[0].lstrip("*<@") if not found[0].startswith("*.") else ""
        start = found.end() - len(word)
        if alias := re.fullmatch(r"@/([\w./-]*\w)[/.]*", found[0]):
            yield Mention("path", alias[1], number, start + 1, alias[1], "alias")
            continue
        if re.fullmatch(r"[\w./-]+/[\w.-]*\*[\w.-]+", glob := word.rstrip(".")):
            yield Mention("path", glob, number, start, glob, "")
        if "/[" in word:  # a route's own name, or a blank to fill in
            yield Mention("path", inner := word.partition("/[")[0], number, start, inner, "")
        if pattern := _PATTERN.search(word.rstrip("*.")):
            word = word[: word.rfind("/", 0, pattern.start()) + 1]  # only its folder can be checked
        word = word.rstrip(".*>-")
        if re.search(r"\w[/\\]|[\w-]\.[A-Za-z]|^\.\w|\./\w|^[A-Z]\w*file$", word):
            written = word.rstrip("/\\")
            yield Mention("path", written.replace("\\", "/"), number, start, written, "")


def _targets(number: int, line: str) -> Iterator[Mention]:
    for found in _CALLED.finditer(line):
        yield Mention(_KINDS[found[2]], found[1], number, found.start(1), found[1], "", None)
    for run in _RUN.finditer(line):
        tool, folder, is_run, option = run[1], "", False, ""
        in_package = False
        for word in re.finditer(r"[^\s=]+(=)?", run[2]):
            name = word[0].rstrip(".:=").strip("\"'")
            if option:
                folder = name if option in _OPTIONS_WITH_A_FOLDER else folder
                in_package, option = in_package or option in _OPTIONS_WITH_A_PACKAGE, ""
            elif name in (*_OPTIONS_WITH_A_FOLDER, *_OPTIONS_WITH_A_PACKAGE) or word[1]:
                option = name
            elif name in ("run", "run-script") and tool not in ("make", "just") and not is_run:
                is_run = True
            elif not name.startswith("-"):
                if tool in ("make", "just") or is_run or _is_shorthand(tool, name):
                    in_package |= bool(re.search(r" (?:-w|--workspaces?|-r|--filter)\b", run[2]))
                    kind, start = tool if tool in ("make", "just") else "script", run.start(2) + word.start()
                    start += word[0].find(name)
                    yield Mention(kind, name, number, start, name, "", None if in_package else folder)
                if tool != "make":  # which takes several targets
                    break


def _is_shorthand(tool: str, name: str) -> bool:
    if tool == "npm":
        return name in ("test", "start")
    return name not in _ITS_OWN and (tool != "bun" or name not in ("test", "build"))


def _words(number: int, line: str) -> Iterator[Mention]:
    alone = {found.span(2) for found in _SPAN.finditer(line)}
    for found in _WORD.finditer(line):
        name = found[0].rstrip("(")
        is_a_setting = name.isupper() and (
            line[found.end() :][:1] == "=" or line[: found.start()][-1:] == "$"
        )
        if found[1] or _COMPOUND.search(name) or found.span() in alone or is_a_setting:
            yield Mention("symbol", name, number, found.start(), name, "", is_called=bool(found[1]))
    for found in _VERSION.finditer(line):
        # In "Tailwind CSS 4" and "React Router v6", the name is two words.
        before = re.search(r"([A-Za-z]+) $", line[max(found.start() - 20, 0) : found.start()])
        name = f"{before[1]} {found[1]}" if before else found[1]
        yield Mention("version", name, number, found.start(2), found[2], "", value=found[2])
