"""One finding for each entry, from what can be checked mechanically."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from memvet.features.tidy.check.closures import Closure, Closures
from memvet.features.tidy.check.findings import Checked, Finding
from memvet.features.tidy.check.gist import lacks_a_subject, without_asides
from memvet.features.tidy.check.library import Library
from memvet.features.tidy.check.links import Links
from memvet.features.tidy.check.neighbours import with_contradictions, with_duplicates
from memvet.features.tidy.read.index import Entry, Index
from memvet.features.tidy.read.present import present
from memvet.features.tidy.read.prose import LINK, regex, trimmed
from memvet.features.tidy.results import UNSOURCED
from memvet.features.tidy.sort import parts, signs
from memvet.language.numbers import values
from memvet.language.secrets import mask
from memvet.model.results import Progress

_LEVELS = 3  # of a nested list
# The findings that rest on more than a draft or a hint.
_FIRM = ("backed", "changed", "disagree")


@dataclass(frozen=True)
class Checker:
    index: Index
    library: Library
    closures: Closures
    links: Links
    today: str

    def check(self, progress: Progress) -> list[Checked]:
        found: list[Checked] = []
        for done, entry in enumerate(self.index.entries, 1):
            found += self._by_items(entry, _LEVELS)
            progress("entries", done, len(self.index.entries))
        return with_contradictions(with_duplicates(found))

    def _by_items(self, entry: Entry, levels: int) -> list[Checked]:
        """A list or a table stays whole, unless a source speaks of an item or a list mixes kinds."""
        items = (
            [each for item in parts.items(entry) for each in self._by_items(item, levels - 1)]
            if levels
            else []
        )
        if any(each.finding.evidence and each.finding.code != "unclear" for each in items):
            return items
        whole = self._by_clauses(entry)
        kinds = {(each.finding.action, each.sort == "suggestion") for each in items}
        is_mixed = len(kinds) > 1 and not entry.body.startswith("|")
        return items if is_mixed and whole[0].finding.code in UNSOURCED else whole

    def _by_clauses(self, entry: Entry) -> list[Checked]:
        clauses = parts.clauses(entry, self._sign)
        if len(clauses) == 1:
            return [self._checked(entry)]
        nearby = self.closures.about(entry.text)
        return [_on_its_own(each) for each in _rejoined([self._checked(each, nearby) for each in clauses])]

    def _sign(self, clause: str) -> object:
        """What tells a clause from its neighbours: its sort, or the statement that speaks of it."""
        sort = signs.sort_of(clause)
        said = (
            self.library.finding(clause)
            if sort not in ("suggestion", "progress") and values(clause)
            else None
        )
        return said.evidence[0] if said and said.code in _FIRM else sort

    def _checked(self, entry: Entry, nearby: Closure | None = None) -> Checked:
        sort = signs.sort_of(trimmed(entry.text), entry.headings)
        if entry.secret:
            return Checked(entry, sort, Finding("secret", name=entry.secret))
        if gap := self.links.gap_named(f"{entry.text}\n{entry.body}"):
            return Checked(entry, sort, Finding("gap", paths=[gap]))
        said = self._said(entry, sort)
        return Checked(entry, sort, self._over(entry, sort, said, nearby) or self._current(entry, sort, said))

    def _said(self, entry: Entry, sort: str | None) -> Finding | None:
        found = (self.library.finding(each, is_suggestion=sort == "suggestion") for each in _wordings(entry))
        said = [] if parts.is_bare_label(entry) else filter(None, found)
        return min(said, key=lambda each: each.code == "unclear", default=None)

    def _over(
        self, entry: Entry, sort: str | None, said: Finding | None, nearby: Closure | None
    ) -> Finding | None:
        """Why the entry is history, if it is. `nearby` is the closed project that the rest of its line names."""
        text = trimmed(entry.text)
        closure = self.closures.about(text) or self._closed_above(entry, said)
        if not closure and sort != "preference" and not (said and said.code in _FIRM):
            closure = nearby
        if closure and not signs.outlives_its_project(text):
            evidence = [closure.statement] if closure.statement else []
            return Finding("closed", evidence, name=closure.name, day=closure.day, line=closure.line)
        if signs.is_obsolete(text):
            return Finding("obsolete")
        if sort == "progress" and signs.is_finished(text, entry.headings):
            return Finding("finished")
        last = signs.last_day(text)
        if last and last.isoformat() < self.today and not (said and said.code in ("changed", "disagree")):
            return Finding("passed", day=last.isoformat())
        return None

    def _closed_above(self, entry: Entry, said: Finding | None) -> Closure | None:
        """A line may stand under a closed project and still be the owner's own, or a policy's."""
        about = self.closures.about
        closure = next(filter(None, map(about, (*entry.headings, mask(self.index.title or "")))), None)
        accepted = (each for each in (said.evidence if said else ()) if each.is_accepted)
        is_policy = closure and any(not about(f"{each.context} {each.text}") for each in accepted)
        return None if not closure or is_policy or signs.is_personal(entry.text) else closure

    def _current(self, entry: Entry, sort: str | None, said: Finding | None) -> Finding:
        dead = self.links.dead(entry.text)
        if said and not (dead and said.code == "unclear"):
            return replace(said, paths=dead) if dead else said
        if sort == "suggestion":
            return Finding("suggestion")
        if dead:
            return Finding("dead_link", paths=dead)
        if not_given := self.links.not_given(entry.text):
            return Finding("not_given", paths=not_given)
        gap = self.links.gap_about(entry.text)
        return Finding("gap", paths=[gap]) if gap else Finding("no_source")


def _wordings(entry: Entry) -> Iterator[str]:
    """Its own words, with the heading that they lean on; failing that, less a leading label."""
    text = trimmed(entry.text)
    link = LINK.match(text)
    unlabelled = (
        text[link.end() :].lstrip(" —–-:：") if link else regex(r"^[^:：]{1,30}[:：](?!\d)\s*").sub("", text)
    )
    for each in dict.fromkeys((text, unlabelled)):
        words = present(without_asides(each)) or without_asides(each)
        is_fragment = (each != text or entry.topic) and lacks_a_subject(words)
        if words and (each == text or not is_fragment):
            heading = entry.project or (entry.topic.rpartition(" / ")[2] if is_fragment else None)
            yield f"{heading} {words}" if heading else words


def _rejoined(clauses: list[Checked]) -> list[Checked]:
    """Neighbouring clauses go back together where they are of one kind and fare alike."""
    found = clauses[:1]
    for each in clauses[1:]:
        last = found[-1]
        is_other_sort = (
            last.sort and each.sort and last.sort != each.sort and each.finding.action != "history"
        )
        if each.finding != last.finding or is_other_sort:
            found.append(each)
        else:
            joined = replace(each.entry, text=last.entry.text + each.entry.text)
            found[-1] = Checked(joined, last.sort or each.sort, last.finding)
    return found


def _on_its_own(part: Checked) -> Checked:
    text = trimmed(part.entry.text)
    if regex(r"(?-i:the|we|our|my|maybe|perhaps|currently|always|never)\b").match(text):
        text = text[0].upper() + text[1:]
    return part._replace(entry=replace(part.entry, text=text))
