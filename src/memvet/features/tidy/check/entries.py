"""One finding for each entry, from what can be checked mechanically."""

from collections.abc import Callable, Iterator

from memvet.features.tidy.check.closures import Closure, Closures, project_in
from memvet.features.tidy.check.findings import FIRM, Checked, Finding
from memvet.features.tidy.check.in_code import InCode
from memvet.features.tidy.check.library import Library
from memvet.features.tidy.check.links import Links
from memvet.features.tidy.check.neighbours import with_contradictions, with_duplicates
from memvet.features.tidy.read.index import Entry, Index
from memvet.features.tidy.read.prose import LINK, essence, regex, sentences, trimmed, turns_round
from memvet.features.tidy.sort import parts, signs
from memvet.features.transfer.drafting import titled
from memvet.frozen import frozen, replace
from memvet.language.numbers import values
from memvet.language.secrets import mask
from memvet.language.terms import search_terms
from memvet.model import limits
from memvet.model.results import Progress
from memvet.model.tidying import UNSOURCED

_LEVELS = 3  # of a nested list
_WHO_WANTS_IT = r"^(?:i|(?:the )?user) (?:prefer|like|want)s? |^(?:我|用户)(?:喜欢|偏好|希望)"
# These say no more than that nothing was found.
_VAGUE = (*UNSOURCED, "unclear")


@frozen
class Checker:
    index: Index
    library: Library
    closures: Closures
    links: Links
    code: InCode
    today: str

    def check(self, progress: Progress) -> list[Checked]:
        found: list[Checked] = []
        for done, entry in enumerate(self.index.entries, 1):
            found += self._by_steps(entry)
            progress("entries", done, len(self.index.entries))
        found = with_contradictions(with_duplicates(found))
        may_back = self.library.may_back(found, self.closures)
        return [self._cautious(each, may_back) for each in found]

    def _cautious(self, checked: Checked, may_back: Callable[[Entry], bool]) -> Checked:
        """With no source at all, a line stays unless it says itself that it does not hold."""
        code = checked.finding.code
        if code == "no_source" and (self.links.unread or may_back(checked.entry)):
            checked = checked._replace(finding=replace(checked.finding, may_be_backed=True))
        is_too_large = len((checked.entry.text + checked.entry.body).encode()) > limits.BODY
        stays = (
            code == "gap"
            or is_too_large
            or (
                self.library.is_empty
                and code in (*UNSOURCED, "backed", "contradiction", "dead_link", "drift")
            )
        )
        return checked._replace(finding=replace(checked.finding, stays=True)) if stays else checked

    def _by_steps(self, entry: Entry) -> list[Checked]:
        """A procedure stays whole, unless its steps fare differently."""
        if not entry.written.steps:
            return self._by_items(entry, _LEVELS)
        steps = [self._checked(each) for each in self.index.steps(entry)]
        codes = {each.finding.code for each in steps}
        if codes - {*UNSOURCED, "backed"} or (
            len(codes) > 1 and not self.library.is_empty and "backed" in codes
        ):
            return steps
        evidence = [each.finding.evidence[0] for each in steps if each.finding.evidence]
        is_backed = steps and len(evidence) == len(steps)
        return [Checked(entry, None, Finding("backed", evidence[:8])) if is_backed else self._checked(entry)]

    def _by_items(self, entry: Entry, levels: int) -> list[Checked]:
        """A list or a table stays whole, unless a source speaks of an item or a list mixes kinds."""
        below = parts.items(entry) if levels else []
        items = [each for item in below for each in self._by_items(item, levels - 1)]
        if any(each.finding.evidence and each.finding.code not in _VAGUE for each in items):
            return items
        whole = self._by_clauses(entry)
        kinds = {(each.finding.action == "history", each.sort == "suggestion") for each in items}
        is_mixed = len(kinds) > 1 and not entry.body.startswith("|")
        return items if is_mixed and whole[0].finding.code in _VAGUE else whole

    def _by_clauses(self, entry: Entry) -> list[Checked]:
        clauses = parts.clauses(entry, self._sign)
        if len(clauses) == 1:
            return [self._checked(entry)]
        nearby = self.closures.about(entry.text)
        found = _rejoined([self._checked(each, nearby) for each in clauses])
        return [self._checked(entry)] if len(found) == 1 else [_on_its_own(each) for each in found]

    def _sign(self, clause: str) -> object:
        """What tells a clause from its neighbours: its sort, or the statement that speaks of it."""
        sort = signs.sort_of(clause)
        said = (
            self.library.finding(clause)
            if sort not in ("suggestion", "progress") and values(clause)
            else None
        )
        return said.evidence[0] if said and said.code in FIRM else sort

    def _checked(self, entry: Entry, nearby: Closure | None = None) -> Checked:
        sort = signs.sort_of(trimmed(entry.text), entry.headings)
        if entry.secret:
            return Checked(entry, sort, Finding("secret", name=entry.secret))
        if gap := self.links.gap_named(f"{entry.text}\n{entry.body}"):
            return Checked(entry, sort, Finding("gap", paths=[gap]))
        said = self._said(entry, sort)
        return Checked(entry, sort, self._over(entry, sort, said, nearby) or self._current(entry, sort, said))

    def _said(self, entry: Entry, sort: str | None) -> Finding | None:
        found = (
            self.library.finding(each, entry.topic, is_suggestion=sort == "suggestion")
            for each in _wordings(entry)
        )
        said = [] if parts.is_bare_label(entry) or entry.written.steps else filter(None, found)
        best = min(said, key=lambda each: each.code in ("unclear", "narrower"), default=None)
        # A replacement would take along whatever else the entry says.
        would_replace = best and best.code in ("changed", "unaccepted")
        if best and would_replace and (entry.body or len(sentences(essence(entry.text))) > 1):
            return Finding("unclear", best.evidence, offer=best.new_text or best.offer)
        return best

    def _over(
        self, entry: Entry, sort: str | None, said: Finding | None, nearby: Closure | None
    ) -> Finding | None:
        """Why the entry is history, if it is. `nearby` is the closed project that the rest of its line names."""
        text = trimmed(entry.text)
        closure = self.closures.about(text) or self._closed_above(entry, said)
        if not closure and sort != "preference" and not (said and said.code in FIRM):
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
        is_policy = closure and any(
            not about(f"{each.source.title} {each.above} {each.text}") for each in accepted
        )
        return None if not closure or is_policy or signs.is_personal(entry.text) else closure

    def _current(self, entry: Entry, sort: str | None, said: Finding | None) -> Finding:
        dead = self.links.dead(entry.text)
        if said and said.code not in _VAGUE:
            return replace(said, paths=dead) if dead else said
        if sort == "suggestion":
            return Finding("suggestion")
        if dead:
            return Finding("dead_link", paths=dead)
        if found := self.code.finding(entry):
            return found
        if not_given := self.links.not_given(entry.text):
            return Finding("not_given", paths=not_given)
        if gap := self.links.gap_about(entry.text):
            return Finding("gap", paths=[gap])
        return said or Finding("no_source", paths=self.links.unread[:3])


def _wordings(entry: Entry) -> Iterator[str]:
    """Its own words, with the heading that they lean on; failing that, less a link, a label or "I prefer" before them."""
    text, heading = trimmed(entry.text), entry.topic.rpartition(" / ")[2]
    bare = regex(_WHO_WANTS_IT).sub("", text)
    if link := LINK.match(text):
        bare = text[link.end() :].lstrip(" —–-:：")
    elif entry.line != entry.written.first and not turns_round(label := regex("[:：]").split(text)[0]):
        bare = text[len(label) + 1 :].strip() or text  # an item, after the label of its list
    for each in dict.fromkeys((text, bare)):
        words = essence(each)
        if words and entry.is_forbidden:
            yield titled(entry.topic.rstrip(".。"), words)
        elif project := next(filter(None, map(project_in, entry.headings)), None):
            yield f"{project} {words}"
        elif words:
            is_fragment = (
                heading and len([each for each in search_terms(words) if not each[0].isdigit()]) <= 2
            )
            yield titled(heading, words) if is_fragment else words


def _rejoined(clauses: list[Checked]) -> list[Checked]:
    """Neighbouring clauses go back together where they are of one kind and fare alike."""
    found = clauses[:1]
    for each in clauses[1:]:
        last = found[-1]
        is_other_sort = (
            last.sort and each.sort and last.sort != each.sort and each.finding.action != "history"
        )
        is_alike = each.finding == last.finding or {each.finding.code, last.finding.code} <= set(_VAGUE)
        if not is_alike or (is_other_sort and "progress" in (last.sort, each.sort)):
            found.append(each)
        else:
            joined = replace(each.entry, text=last.entry.text + each.entry.text)
            found[-1] = Checked(joined, last.sort or each.sort, last.finding)
    return found


def _on_its_own(part: Checked) -> Checked:
    text = trimmed(part.entry.text)
    if regex(r"(?-i:[a-z]+) ").match(text):
        text = text[0].upper() + text[1:]
    return part._replace(entry=replace(part.entry, text=text))
