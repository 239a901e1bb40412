"""What the sources, taken together, say about one entry. Being newer decides nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from memvet.formats.drafting import titled
from memvet.text.dates import find_dates
from memvet.text.fold import fold
from memvet.text.numbers import values
from memvet.text.tokens import tokens
from memvet.tidy.compare import Finder, Match, compare, present_text
from memvet.tidy.projects import Closure, closed_in, listed_as_closed, name_in
from memvet.tidy.sentences import regex
from memvet.tidy.sorting import is_hedged
from memvet.tidy.sources import Source, Statement
from memvet.tidy.standing import of_name

_BACKGROUND = (
    r"(?:considered |rejected |other )?(?:options|alternatives)(?: considered)?|pros and cons.*|context(?: and .*)?"
    r"|background|(?:revision |version )?history|change ?log|背景.{0,4}|(?:备选|候选|其他)方案|修订(?:记录|历史)"
)
_WHATEVER = r"\b(?:all|any|every)\b|所有|一切|全部|各"
_FILLER = (
    r"\b(?:previous|earlier|prior|old|older|former|existing|last|versions?"
    r"|polic(?:y|ies)|rules?|documents?|guidance|one|md|v?[\d.]+)\b"
    r"|此前|之前|以前|原有?|旧版?|上一?版|版本?|政策|规定|制度|规则|办法|文件|相关|发布的"
)


@dataclass
class Weighed:
    backing: list[Statement] = field(default_factory=list)  # accepted ones first
    against: list[Statement] = field(default_factory=list)  # accepted, and in force or about to be
    doubting: list[Statement] = field(default_factory=list)  # another value, from a draft or an unsigned note
    drafts: list[Statement] = field(default_factory=list)  # the same value, from a draft
    former: list[Statement] = field(default_factory=list)  # the same value, from what no longer holds


class Library:
    def __init__(self, sources: Sequence[Source], today: str) -> None:
        self.sources, self._today = sources, today
        said = ((each, present_text(each.text)) for source in sources for each in source.statements)
        usable = [replace(each, text=text) for each, text in said if text and not _is_background(each)]
        self._finder = Finder(usable, (f"{each.text} {_context(each)}" for each in usable))
        # A document that is replaced by name is gone whole, also where its successor is silent.
        self._replaced = {
            name
            for source in sources
            if source.standing.status == "accepted" and (source.standing.effective or "") <= today
            for target in source.standing.replaces
            for name in set(map(_name, _files(target) or [target])) - _names(source)
        }

    def weigh(self, text: str) -> Weighed:
        matches = self._closest(text)
        in_force = [
            each for each in matches if each.standing.status == "accepted" and not self._is_over(each)
        ]
        found = Weighed()
        for each, match in matches.items():
            is_draft = each.standing.status == "draft" or is_hedged(each.text, each.headings)
            if self._is_over(each) or any(_replaces(other, each) for other in in_force if other is not each):
                found.former += [each] * match.agrees
            elif match.agrees:
                (found.drafts if is_draft else found.backing).append(each)
            else:
                (found.against if each in in_force and not is_draft else found.doubting).append(each)
        found.backing.sort(key=lambda each: each.standing.status != "accepted")
        return found

    def _closest(self, text: str) -> dict[Statement, Match]:
        """One statement from each document, or from each decision in a log of them; the closest first."""
        best: dict[object, tuple[Statement, Match]] = {}
        for each in self._finder.near(text):
            if match := compare(text, each.text, _context(each)):
                voice = (each.source, each.standing, is_hedged(each.text, each.headings))
                if voice not in best or match.closeness > best[voice][1].closeness:
                    best[voice] = each, match
        return dict(sorted(best.values(), key=lambda pair: -pair[1].closeness))

    def _is_over(self, statement: Statement) -> bool:
        said = statement.standing
        has_run_out = (said.until or self._today) < self._today
        return (
            said.status in ("ended", "closed")
            or has_run_out
            or bool(_names(statement.source) & self._replaced)
        )

    def closures(self) -> Iterator[Closure]:
        for source in self.sources:
            topic = (
                source.standing.project
                or name_in(source.title)
                or name_in(source.path.stem.replace("-", " "))
            )
            for each in source.statements:
                said, heading = each.standing, "".join(each.headings[-1:])
                if said.status == "draft":
                    continue
                if closed := closed_in(each.text, topic, self._today, heading):
                    yield replace(closed, where=each)
                elif listed := listed_as_closed(each.text, heading):
                    yield Closure(listed, None, each)
                elif said.status == "closed" and (said.until or "") <= self._today:
                    project = _project_of(each, topic)
                    if name := project or ("" if each.quote[0] == "|" else heading):
                        yield Closure(name, said.until, each, bool(project))


def _project_of(statement: Statement, topic: str | None) -> str | None:
    """For a line that is marked closed: by its own cell, its section or its file."""
    source, heading = statement.source, "".join(statement.headings[-1:])
    is_project = regex(r"project|项目").search(" ".join((source.name, *statement.headings, statement.quote)))
    if statement.standing.project:
        return name_in(statement.standing.project) or statement.standing.project
    if source.standing.status == "closed":
        return topic or (source.title or source.path.stem if is_project else None)
    if statement.quote.startswith("|"):
        return name_in(statement.text) or (regex("[:：]").split(statement.text)[0] if is_project else None)
    return name_in(heading) or (regex(r" ?[(（]").split(heading)[0] if is_project else None)


def _context(statement: Statement) -> str:
    return ". ".join(dict.fromkeys((statement.source.title, *statement.headings[-2:])))[:300]


def disagree(one: Statement, other: Statement) -> bool:
    match = compare(one.text, other.text, _context(other))
    return bool(match and not match.agrees)


def wording(statement: Statement, entry: str) -> str:
    """The source's own words, so no wider than they are. A fragment gets the heading that says what it is about."""
    text = (
        statement.text[0].upper() + statement.text[1:]
        if statement.text.split()[0].isalpha()
        else statement.text
    )
    heading = "".join(statement.headings[-1:]) or statement.source.title
    missing = set(tokens(entry)) & set(tokens(heading)) - set(tokens(text))
    is_narrower = regex(r"\b(?:only|standard|enterprise|domestic|international)\b|标准|仅").search(heading)
    return (
        titled(heading, statement.text)
        if missing or (is_narrower and is_narrower[0].lower() not in text.lower())
        else text
    )


def _replaces(new: Statement, old: Statement) -> bool:
    """Whether the one says that it replaces the other."""
    if (new.source, new.standing) == (old.source, old.standing):
        return False
    return any(_means(target, new, old) for target in new.standing.replaces)


def _means(target: str, new: Statement, old: Statement) -> bool:
    said, source = fold(target), old.source
    if files := _files(target):
        return fold(source.path.name) in files
    if _name(target) in _names(source) and source is not new.source:
        return True
    if new.standing.day and old.standing.day and old.standing.day > new.standing.day:
        return False
    if version := of_name(target).version:
        return version.removesuffix(".0") == (old.standing.version or "").removesuffix(".0")
    if number := regex(r"\b(?:adr|rfc|no\.?|[a-z]{1,4}-)[ -]?0*(\d+)\b").search(said):
        return number[1] in regex(r"0*(\d+)").findall(
            f"{Path(source.name).stem} {source.title} {old.headings[-1:]}"
        )
    days = [day for day in (old.standing.effective, old.standing.accepted_on, old.standing.dated) if day]
    if (spans := find_dates(target)) and days:
        return any(span.first.isoformat() <= day <= span.last.isoformat() for span in spans for day in days)
    amounts = {(each.amount, each.unit) for each in values(target) if each.unit}
    if amounts & {(each.amount, each.unit) for each in values(old.text)} or regex(_WHATEVER).search(said):
        return True
    # "The previous version" is one of the same document.
    named = set(tokens(regex(_FILLER).sub(" ", said))) or set(tokens(regex(_FILLER).sub(" ", _naming(new))))
    return source is new.source or 2 * len(named & set(tokens(_naming(old)))) >= max(len(named), 1)


def _naming(statement: Statement) -> str:
    return fold(f"{statement.source.title} {statement.source.path.stem.replace('-', ' ')}")


def _files(text: str) -> list[str]:
    return regex(r"[\w\u4e00-\u9fff.-]{1,80}\.(?:md|txt|markdown|rst)\b").findall(fold(text))


def _name(text: str) -> str:
    return regex(r"\W|_").sub("", fold(text))


def _names(source: Source) -> set[str]:
    return {_name(each) for each in (source.path.name, source.path.stem, source.title) if each}


def _is_background(statement: Statement) -> bool:
    """A decision also records what it left behind, and what it turned down."""
    return any(regex(_BACKGROUND).fullmatch(each) for each in statement.headings[1:])
