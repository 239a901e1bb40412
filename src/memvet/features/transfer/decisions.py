"""Decision records in the MADR and Nygard styles, one to a file."""

import re
from collections.abc import Iterator

from memvet.features.transfer.drafting import File, Found, Item, titled
from memvet.frozen import replace
from memvet.language.dates import find_dates
from memvet.language.fold import fold, one_line
from memvet.language.messages import tr
from memvet.sources.blocks import fence_end, heading_of, unwrap
from memvet.sources.header import header_lines

_SECTIONS = {
    "decision": r"decisions?(?: outcome)?|outcome|决策(?:结果|内容)?|决定|决议|结论",
    "status": r"status|状态",
    "context": r"context(?: and problem statement)?|background|problem(?: statement)?|背景.{0,6}|上下文|问题",
    "options": r"(?:considered )?(?:options|alternatives)(?: considered)?|pros and cons.*|.{0,4}(?:方案|选项)",
    "reasons": r"decision drivers|rationale|reasons?|原因|理由|决策(?:依据|理由|驱动因素)",
    "consequences": r"(?:positive |negative )?consequences|implications|影响|后果|结果",
}
_SUPERSEDED = r"(?:supers?[ec]e?ded|replaced)(?: by)?|被[^\n]{0,80}?(?:替代|取代)|已(?:替代|取代)(?=\W*$)"
# The first that matches decides. Any other status is the owner's to confirm.
_STATUSES = (
    (r"partial(?:ly)? |部分", "active"),
    (_SUPERSEDED, "superseded"),
    (r"deprecated|obsolete|rejected|withdrawn|retired|废弃|弃用|作废|拒绝|否决|撤回", "archived"),
    (r"\bnot (?:yet )?a|[未待](?:采纳|接受|通过|批准)", "candidate"),
    (r"accepted|approved|adopted|implemented|decided|amended|active|done|采纳|接受|通过|批准|生效", "active"),
)
_NUMBER = re.compile(
    r"(?:(?:ADR|D)[- ]?\d+\s*[.:：、–—-]?|\d+\s*[.:：、](?!\d)|\d{3,4} [-–—])\s*", re.IGNORECASE
)
_MARKUP = re.compile(r"\s*(?:[-*+>|#•]|\d+[.)、])|\s{4}")


def detect(file: File) -> bool:
    names = [name for name, _ in _parts(file.content) if name in _SECTIONS]
    enough = len(set(names)) > 1 or file.field("status")
    return bool(enough) and names.count("decision") == 1


def read(file: File) -> Iterator[Item]:
    line = header_lines(file.text) + 1 + file.content[: -len(file.content.lstrip()) or None].count("\n")
    if re.search(r"(?:^|[-_])template$|模板$", file.path.stem, re.IGNORECASE):
        yield file.skip(line, tr("A template.", "这是模板。"))
        return
    parts: dict[str, list[str]] = {}
    for name, lines in _parts(file.content):
        # A section's first heading becomes its key; later ones, such as "Pros and Cons", stay.
        own = lines[1:] if name in _SECTIONS and name not in parts else lines
        parts.setdefault(name, []).extend(own)
    texts = {name: "\n".join(lines).strip("\n").rstrip() for name, lines in parts.items()}
    status = file.field("status") or texts.get("status") or _labelled(texts, "status|状态") or ""
    found = file.draft(line, **_content(file, texts), **_standing(file, texts, status))
    if isinstance(found, Found):
        links = "\n".join((status, texts.get("opening", ""), texts.get("other", "")))
        replaces = file.field("supersedes") or _target(r"(?:supersedes|replaces|(?<!被)[替取]代了?)", links)
        successor = file.field("superseded_by", "superseded-by") or _successor(status)
        found = replace(found, replaces=replaces, replaced_by=successor)
    yield found


def _parts(content: str) -> Iterator[tuple[str, list[str]]]:
    """The title, the opening and each section, with their lines."""
    lines = content.split("\n")
    name, level, start, at = "opening", 0, 0, 0
    while at < len(lines):
        depth, title = heading_of(lines[at]) or (0, "")
        known = _section(title) if depth else None
        if depth and not known and not level and not "".join(lines[start:at]).strip() and not start:
            yield "title", [title]
            start = at + 1
        elif depth and (not level or depth <= level or (known and name in ("decision", "other"))):
            yield name, lines[start:at]
            name, level, start = known or "other", depth, at
        at = fence_end(lines, at) or at + 1
    yield name, lines[start:]


def _section(title: str) -> str | None:
    # Numbers, bold marks and a translation in brackets are not part of the name.
    plain = re.sub(r"^(?:[\d一二三四五六七八九十]+[.、)]|\W)+|\(.*", "", fold(title[:100])).strip("*: ")
    return next((name for name, pattern in _SECTIONS.items() if re.fullmatch(pattern, plain)), None)


def _labelled(texts: dict[str, str], label: str) -> str | None:
    """The value of a line such as `* Status: accepted` above the first section."""
    pattern = rf"^[-*+|>• ]*(?:{label})[* ]*[:：|][* ]*([^|\n]+)"
    match = re.search(pattern, texts.get("opening", "").split("```")[0], re.IGNORECASE | re.MULTILINE)
    return match[1].strip() if match else None


def _content(file: File, texts: dict[str, str]) -> dict[str, object]:
    title = texts.get("title") or file.field("title") or file.path.stem
    subject = title[number.end() :] or title if (number := _NUMBER.match(title)) else title
    paragraphs = re.split(r"\n\s*\n", texts.get("decision", ""))
    pictures = [each for each in paragraphs if each.startswith("![") and each.endswith(")")]
    decision = "\n\n".join(
        _unwrapped(each) for each in paragraphs if not each.startswith("![") or each[-1] != ")"
    )
    rest = (texts.get("opening"), *pictures, texts.get("status"), texts.get("other"))
    return {
        "text": _statement(subject, decision),
        "kind": "decision",
        "subject": one_line(subject, 200),
        "owner": file.field("decision-makers", "deciders") or _labelled(texts, "deciders|决策者|决策人"),
        "sections": {name: texts.get(name) for name in ("context", "options", "reasons", "consequences")},
        "body": "\n\n".join(filter(None, rest)),
    }


def _statement(subject: str, decision: str) -> str:
    if not decision:
        return subject
    return decision if decision.startswith(subject) else titled(subject, decision)


def _unwrapped(paragraph: str) -> str:
    lines = paragraph.split("\n")
    prose = not any(_MARKUP.match(line) or "```" in line or "=" in line for line in lines)
    return unwrap(lines) if prose else paragraph


def _standing(file: File, texts: dict[str, str], said: str) -> dict[str, str | None]:
    # A link's title may hold any word: "Supersedes [Deprecated APIs](…)".
    plain = re.sub(r"\[[^\[\]]*\]\([^()]*\)", " ", said[:1000])
    matching = (status for pattern, status in _STATUSES if re.search(pattern, plain, re.IGNORECASE))
    status = next(matching, "candidate") if said else "active"
    if file.field("superseded_by", "superseded-by"):
        status = "superseded"
    ended = status in ("superseded", "archived")
    decided, noted = _day(file.field("date") or _labelled(texts, "date|日期") or ""), _day(plain)
    return {
        "status": status,
        "observed_at": decided or (None if ended else noted),
        "ended_at": noted if ended and noted != decided else None,
        "reason": one_line(said, 300) if status != "active" else None,
    }


def _day(text: str) -> str | None:
    return next((span.first.isoformat() for span in find_dates(text) if span.first == span.last), None)


def _successor(status: str) -> str | None:
    return _target(r"(?:supers?[ec]e?ded by|replaced by|被(?:[替取]代)?)", status)


def _target(words: str, text: str) -> str | None:
    """The file or the number named after these words."""
    named = r"[*:：,，于 ]{0,6}(?:\[[^\[\]\n]*\]\(([^()\s#]+)|(?:ADR|D)?[- #]?(\d{1,5})(?![\d/年]|-\d))"
    match = re.search(words + named, text, re.IGNORECASE)
    return (match[1] or match[2]) if match else None
