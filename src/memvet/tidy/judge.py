"""One action for each claim, from what can be checked mechanically."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from memvet.model.results import Progress
from memvet.model.time import days_after
from memvet.text.conflicts import relation
from memvet.text.fold import fold
from memvet.text.numbers import values
from memvet.tidy import sorting, verdicts
from memvet.tidy.compare import Finder, compare, gist_text
from memvet.tidy.index import Claim, items, parts
from memvet.tidy.links import Links
from memvet.tidy.projects import Closure, Closures, closed_in, name_in
from memvet.tidy.sentences import LINK, regex, sentences, trimmed
from memvet.tidy.standing import of_name
from memvet.tidy.verdicts import UNSOURCED, Verdict
from memvet.tidy.weigh import Library, Weighed, disagree, wording


class Judged(NamedTuple):
    claim: Claim
    sort: str | None
    verdict: Verdict
    gap: Path | None = None


def closures_in(claims: Sequence[Claim], today: str) -> Iterator[Closure]:
    """What the index itself says has closed, in a line or a heading."""
    for claim in claims:
        for sentence in sentences(claim.text):
            if closed := closed_in(sentence, claim.project, today):
                yield replace(closed, where=claim.line)
    first_lines = {each: claim.line for claim in reversed(claims) for each in claim.headings}
    for heading, line in first_lines.items():
        is_a_step = regex(r"\b(?:phase|stage|step|sprint)\b|阶段").search(heading)
        if of_name(heading).status == "closed" and not is_a_step and (name := name_in(heading)):
            yield Closure(name, of_name(heading).dated, line)


@dataclass(frozen=True)
class Judge:
    library: Library
    closures: Closures
    links: Links
    today: str
    title: str  # the index's own

    def all(self, claims: Sequence[Claim], progress: Progress) -> list[Judged]:
        found: list[Judged] = []
        seen: dict[tuple[str, ...], int] = {}
        for done, claim in enumerate(claims, 1):
            for each in self._entry(claim):
                first = seen.setdefault(_identity(each.claim), len(found))
                is_repeat = first < len(found) and each.verdict.finding not in ("secret", "gap", "finished")
                found.append(
                    each._replace(verdict=verdicts.duplicate(found[first].claim.line)) if is_repeat else each
                )
            progress("entries", done, len(claims))
        return [_with_what_waits(each) for each in _with_contradictions(found)]

    def _entry(self, claim: Claim) -> list[Judged]:
        listed = [self._one(each) for each in items(claim)] if self.library.sources else []
        if any(each.verdict.evidence for each in listed):
            return listed
        pieces = parts(claim, self._sign)
        if len(pieces) < 2:
            return [self._one(claim)]
        closure = self.closures.about(claim.text)
        judged = [self._one(each, closure) for each in pieces]
        return [self._merged(list(group)) for _, group in groupby(judged, _Alike())]

    def _sign(self, clause: str) -> object:
        """What tells a clause from its neighbours: its sort, or the statement that speaks of it."""
        found = self.library.weigh(clause) if values(clause) else Weighed()
        sort = sorting.sort_of(clause)
        about = next(iter(found.against + found.backing), None)
        return sort if sort in ("suggestion", "progress") else about or sort

    def _merged(self, group: list[Judged]) -> Judged:
        text = trimmed("".join(each.claim.text for each in group))
        text = (
            text[0].upper() + text[1:] if regex(r"(?-i:the|we|our|my|maybe|perhaps)\b").match(text) else text
        )
        claim = replace(group[-1].claim, text=text)
        return group[0]._replace(claim=claim, sort=next((each.sort for each in group if each.sort), None))

    def _one(self, claim: Claim, nearby: Closure | None = None) -> Judged:
        sort = sorting.sort_of(trimmed(claim.text), claim.headings)
        if claim.secret:
            return Judged(claim, sort, verdicts.secret(claim.secret))
        gap = self.links.gap_named(f"{claim.text}\n{claim.body}")
        if not gap:
            verdict = self._verdict(claim, sort, nearby if sort != "preference" else None)
            gap = self.links.gap_about(claim.text) if verdict.finding == "no_source" else None
        return Judged(claim, sort, verdicts.gap(gap.name) if gap else verdict, gap)

    def _verdict(self, claim: Claim, sort: str | None, nearby: Closure | None) -> Verdict:
        text = trimmed(claim.text)
        found = self._weigh(claim)
        closure = next(filter(None, map(self.closures.about, (text, *claim.headings, self.title))), None)
        if not (found.backing or found.against):
            closure = closure or nearby
        if (
            closure
            and not sorting.outlives_its_project(text)
            and not _is_everyones(claim, found, self.closures)
        ):
            return verdicts.closed(closure)
        if sort == "progress" and sorting.is_finished(text, claim.headings):
            return verdicts.finished()
        if (last := sorting.last_day(text)) and last.isoformat() < self.today and not found.against:
            return verdicts.passed(last.isoformat(), days_after(last.isoformat(), 1))
        dead = self.links.dead(text)
        if verdict := _suggested(found, text) if sort == "suggestion" else _weighed(found, text, dead):
            return verdict
        return verdicts.dead_link(dead) if dead else verdicts.unsourced(self.links.not_given(text))

    def _weigh(self, claim: Claim) -> Weighed:
        """By its own words; failing that, less a leading label, or with the heading that it leans on."""
        text = trimmed(claim.text)
        link = LINK.match(text)
        unlabelled = (
            text[link.end() :].lstrip(" —–-:：")
            if link
            else regex(r"^[^:：]{1,30}[:：](?!\d)\s*").sub("", text)
        )
        wordings = [gist_text(text), gist_text(unlabelled)]
        if claim.project:
            wordings = [f"{claim.project} {each}" for each in wordings]
        for each in filter(None, dict.fromkeys(wordings)):
            if (found := self.library.weigh(each)) != Weighed():
                return found
        return Weighed()


def _is_everyones(claim: Claim, found: Weighed, closures: Closures) -> bool:
    """A line may stand under a closed project and still be the owner's own, or a policy's."""
    if closures.about(claim.text):
        return False
    said = (each for each in found.backing + found.against if each.standing.status == "accepted")
    is_policy = any(not closures.about(f"{each.source.title} {each.headings} {each.text}") for each in said)
    return is_policy or sorting.is_personal(claim.text)


def _weighed(found: Weighed, text: str, dead: Sequence[str]) -> Verdict | None:
    accepted = [each for each in found.backing if each.standing.status == "accepted"]
    if found.against:
        first = found.against[0]
        rivals = accepted + [each for each in found.against[1:] if disagree(first, each)]
        return (
            verdicts.disagreement(rivals[0], first)
            if rivals
            else verdicts.changed(first, wording(first, text), found.former)
        )
    unsigned = [
        each for each in found.doubting if each.standing.status is None and not sorting.is_hedged(each.text)
    ]
    if found.backing and unsigned and not accepted:
        return verdicts.disagreement(found.backing[0], unsigned[0])
    if found.backing:
        return verdicts.backed(found.backing, found.doubting, dead)
    if found.doubting:
        return verdicts.doubted(found.doubting[0])
    if found.drafts:
        is_draft = found.drafts[0].standing.status == "draft"
        return verdicts.on_a_draft(found.drafts[0]) if is_draft else verdicts.suggestion(found.drafts)
    return verdicts.outdated(found.former[0]) if found.former else None


def _suggested(found: Weighed, text: str) -> Verdict:
    accepted = [each for each in found.backing if each.standing.status == "accepted"]
    if accepted and not found.against:
        return verdicts.adopted(accepted[0], wording(accepted[0], text))
    return verdicts.suggestion(found.drafts + found.against + found.backing)


class _Alike:
    """A key that stays the same for as long as neighbouring parts are of one kind and fare alike."""

    def __init__(self) -> None:
        self._count = 0
        self._verdict: Verdict | None = None
        self._sort: str | None = None

    def __call__(self, part: Judged) -> int:
        is_other_sort = (
            self._sort and part.sort and part.sort != self._sort and part.verdict.action != "history"
        )
        if part.verdict != self._verdict or is_other_sort:
            self._count, self._sort = self._count + 1, None
        self._verdict, self._sort = part.verdict, self._sort or part.sort
        return self._count


def _identity(claim: Claim) -> tuple[str, ...]:
    # A label such as "Files" means something else under each heading.
    is_label = claim.body or len(claim.text) < (16 if claim.text.isascii() else 6)
    return fold(claim.text).rstrip(".。!"), fold(claim.body), claim.topic if is_label else claim.project or ""


def _with_contradictions(found: list[Judged]) -> list[Judged]:
    """Where no source decides, two lines that clash are both put to the owner."""
    standing = [each for each in found if each.verdict.action != "history" and each.sort != "suggestion"]
    standing = [each for each in standing if not each.claim.secret and each.claim.entry.form != "block"]
    finder = Finder(standing, (each.claim.text for each in standing))

    def checked(one: Judged) -> Judged:
        if one.verdict.finding not in UNSOURCED or one.claim.entry.form == "block":
            return one
        others = (each.claim for each in finder.near(one.claim.text, 4) if each.claim.line != one.claim.line)
        other = next((each for each in others if _clash(one.claim, each)), None)
        return one._replace(verdict=verdicts.contradiction(other.line, other.text)) if other else one

    return [checked(each) for each in found]


def _with_what_waits(one: Judged) -> Judged:
    if not one.verdict.ask:
        return one
    waits = verdicts.what_waits(gist_text(one.claim.text), one.sort, one.claim.topic)
    return one._replace(verdict=replace(one.verdict, ask=one.verdict.ask + waits))


def _clash(one: Claim, other: Claim) -> bool:
    # Fragments such as "Status: open" are each about their own heading.
    is_fragment = min(len(each.text.encode()) for each in (one, other)) < 24 or all(
        "**:" in each.text.replace(":**", "**:") for each in (one, other)
    )
    if one.project != other.project or (is_fragment and one.topic != other.topic):
        return False
    first, second = (gist_text(each.text) for each in sorted((one, other), key=lambda each: each.line))
    match = compare(first, second)
    return bool(
        match and not match.agrees and (match.closeness > 1.7 or relation(second, first) == "conflict")
    )
