"""What the sources, taken together, say about one entry. Short of a sure verdict, they only offer a passage."""

import math
from functools import lru_cache
from typing import NamedTuple

from memvet.features.tidy.check.finder import Finder, words_of
from memvet.features.tidy.check.findings import Finding
from memvet.features.tidy.check.supersession import is_replaced, replaced_whole
from memvet.features.tidy.read.prose import essence, regex, turns_round
from memvet.features.tidy.read.sources import Source, Statement
from memvet.features.tidy.sort.signs import is_hedged
from memvet.features.transfer.drafting import titled
from memvet.frozen import replace
from memvet.language.comparison import Comparison, compare
from memvet.language.numbers import values
from memvet.language.terms import search_terms

_CANDIDATES = 16
_COMPARED, _HEADING = 600, 60  # characters
# How much of an entry's words a passage must have: to be shown, and to decide.
_SHOWN, _SURE = 0.4, {"same": 0.6, "differs": 0.4}
# In a passage that says far more than the entry, the rest may qualify it.
_CLOSE = 0.4
_LENGTH = 0.05
# A decision also records what it left behind, and what it turned down.
_BACKGROUND = (
    r"(?:considered |rejected )?(?:options|alternatives)(?: considered)?|context(?: and .*)?|background"
    r"|(?:revision )?history|change ?log|背景.{0,4}|备选方案|修订(?:记录|历史)"
)
_CONDITION = r"(?:\b(?:for|when|if|unless|during|only)\b|对于|针对|适用于|如果|仅限?)(.+)|^(.+)(?<![小临及同暂工])时\W*$"


class _Match(NamedTuple):
    statement: Statement  # with the words above it, if it needs them
    verdict: str  # same, differs, narrower or unclear
    rank: float


class Library:
    def __init__(self, sources: list[Source], today: str) -> None:
        self.is_empty = not sources
        self._today, self._replaced = today, replaced_whole(sources, today)
        rules = (_rule(each) for source in sources for each in source.statements)
        self._finder = Finder({each: f"{each.text} {each.above}" for each in rules if each})

    def finding(self, text: str, *, is_suggestion: bool = False) -> Finding | None:
        """None if no source speaks of it."""
        close = self._closest(text, _SHOWN / (1 + is_suggestion))
        sure = {each.statement: each.verdict for each in close if each.verdict in _SURE}
        in_force = [each for each in sure if each.is_accepted and not self._is_over(each)]
        over = [each for each in sure if self._is_over(each) or is_replaced(each, in_force)]
        agreeing = [each for each in sure if sure[each] == "same" and each not in over]
        differing = [each for each in sure if sure[each] == "differs" and each not in over]
        former = next((each for each in over if sure[each] == "same"), None)
        unsure = [each for each in close if each.statement not in sure and not self._is_over(each.statement)]
        if is_suggestion:
            return _of_suggestion(agreeing, differing + [each.statement for each in unsure])
        if agreeing or differing:
            return _of_rule(agreeing, differing, former)
        if former:
            return Finding("outdated", [former])
        return _asking(unsure[0].verdict, unsure[0].statement) if unsure else None

    def _closest(self, text: str, least: float) -> list[_Match]:
        """The closest first. Each document, or each decision in a log of them, has one voice."""
        best: dict[object, _Match] = {}
        weights = self._finder.weights(text)

        def share(words: str) -> float:
            return sum(weights.get(word, 0) for word in sorted(words_of(words)))

        near = {each: share(f"{each.text} {each.above}") for each in self._finder.near(text, _CANDIDATES)}
        # Comparing is the slow part, and one with far fewer of the words than the best will not be chosen.
        needed = max(least / 2, max(near.values(), default=0) * 0.6)
        matches = (
            self._match(text, each, share(each.text) if each.above else whole, whole, least)
            for each, whole in near.items()
            if whole >= needed
        )
        for each in sorted(filter(None, matches), key=lambda each: -each.rank):
            said = each.statement
            is_sure = each.verdict in _SURE
            first = best.setdefault((said.source, said.acceptance, _is_tentative(said), is_sure), each)
            # One document that says both, as of two grades or two cases, decides nothing.
            if is_sure and first.verdict != each.verdict and first.rank - each.rank < 0.2:
                best[said.source, said.acceptance, _is_tentative(said), is_sure] = first._replace(
                    verdict="unclear"
                )
        return list(best.values())

    def _match(
        self, text: str, statement: Statement, own: float, share: float, least: float
    ) -> _Match | None:
        """`own` is how much of the entry's words it has, and `share` with the words above it."""
        above = statement.above
        # "I" and "she" are whoever accepted it.
        speaker = statement.acceptance.acceptor or ""
        found = compare(text, statement.text, speaker)
        if (
            share > own
            and len(above) <= _HEADING
            and not (found and (found.clashes or found.verdict == "same"))
        ):
            statement = replace(statement, text=titled(above, statement.text))
            found = compare(text, statement.text, speaker)
        ours, theirs = _figures(text), _figures(statement.text)
        measured = bool(dict(ours).keys() & dict(theirs).keys()) + bool(ours & theirs)
        rank = (own + share) / 2 + (found.closeness if found else 0) / 4 + 0.15 * measured
        # A long passage holds many words by chance.
        rank -= _LENGTH * math.log(max(len(words_of(statement.text)) / 20, 1))
        verdict = _verdict(text, statement, found) if len(text) <= _COMPARED else "unclear"
        if verdict in _SURE and (share < _SURE[verdict] or not found or found.closeness < _CLOSE):
            verdict = "unclear"
        is_close = verdict in _SURE or rank >= least
        return _Match(statement, verdict, rank + 0.1 * (verdict == "same")) if is_close else None

    def _is_over(self, statement: Statement) -> bool:
        said = statement.acceptance
        has_run_out = (said.until or self._today) < self._today
        return said.status in ("ended", "closed") or has_run_out or statement.source in self._replaced


def _verdict(text: str, statement: Statement, found: Comparison | None) -> str:
    if not found:
        return "unclear"
    if found.clashes or (found.verdict == "unclear" and _is_the_usual_case(text, statement.text)):
        return "narrower" if _is_under_a_condition(text, statement) else "differs"
    is_turned = statement.is_item and turns_round(statement.above) and not turns_round(text)
    if found.verdict == "same" and not is_turned and not _has_other_figures(text, statement.text):
        return "same"
    return "narrower" if found.verdict == "narrower" else "unclear"


def _is_under_a_condition(text: str, statement: Statement) -> bool:
    """A heading or a lead-in says when or for whom it holds, and the entry does not."""
    conditions = (regex(_CONDITION).search(each) for each in (statement.lead, *statement.headings))
    return any(not words_of(each[1] or each[2]) <= words_of(text) for each in conditions if each)


def _is_the_usual_case(text: str, passage: str) -> bool:
    """ "Standard quotes" are what a rule on "all quotes and contracts" was written for, and no exception to it."""
    if not (regex(r"^all\b|^所有").search(text) and regex(r"^standard |^标准").search(passage)):
        return False
    words = set(search_terms(regex(r"^standard |^标准|[为是]? ?\d+ ?").sub(" ", passage)))
    is_about_it = len(words & set(search_terms(text))) >= 0.75 * len(words)
    return is_about_it and _has_other_figures(text, passage) and not _figures(text) & _figures(passage)


def _has_other_figures(text: str, passage: str) -> bool:
    """ "It was 14 days and is now 7" has the entry's figure, and backs nothing."""
    ours = _figures(text)
    return any(unit in dict(ours) for unit, _ in _figures(passage) - ours)


@lru_cache(maxsize=8192)
def _figures(text: str) -> set[tuple[str, object]]:
    # Contracts give a figure twice: "fifteen (15) days".
    once = regex(r"[a-z-]+ \((\d[\d,.]*%?)\)").sub(r"; \1", text)
    return {(each.unit, each.amount) for each in values(once) if each.unit}


def _of_rule(agreeing: list[Statement], differing: list[Statement], former: Statement | None) -> Finding:
    backing = sorted(
        (each for each in agreeing if not _is_tentative(each)), key=lambda each: not each.is_accepted
    )
    if against := _binding(differing):
        first, *others = against
        if rivals := _binding(backing) + [each for each in others if _disagree(first, each)]:
            return Finding("disagree", [rivals[0], first])
        return Finding("changed", [first], _wording(first), beside=former)
    if backing:
        unsigned = [each for each in differing if not each.acceptance.status and not is_hedged(each.text)]
        if unsigned and not backing[0].is_accepted:
            return Finding("disagree", [backing[0], unsigned[0]])
        return Finding("backed", backing[:3], beside=next(iter(differing), None))
    if differing:
        first = differing[0]
        # A passage that only muses would replace nothing, even if its source counted.
        code = "unclear" if _is_tentative(first) else "unaccepted"
        return _asking("draft" if first.acceptance.status == "draft" else code, first)
    return Finding("draft_only" if agreeing[0].acceptance.status == "draft" else "suggestion", agreeing[:1])


def _of_suggestion(agreeing: list[Statement], others: list[Statement]) -> Finding | None:
    """Whoever accepted the rule that it would change is the one to decide."""
    settled, against = _binding(agreeing), _binding(others)
    if settled and not against:
        return Finding("adopted", settled[:1], _wording(settled[0]))
    said = against + agreeing
    return Finding("suggestion", said[:1]) if said else None


def _asking(code: str, passage: Statement) -> Finding:
    """The owner may take the passage, unless its source says that it does not count."""
    if passage.lead and not passage.text.startswith(passage.above):
        passage = replace(passage, text=titled(passage.above, passage.text))
    return Finding(code, [passage], offer=None if passage.acceptance.status == "draft" else _wording(passage))


def _rule(statement: Statement) -> Statement | None:
    """The statement as far as it says what holds now."""
    text = essence(statement.text)
    if not text or any(regex(_BACKGROUND).fullmatch(each) for each in statement.headings[1:]):
        return None
    if turns_round(statement.above) and (statement.lead or text[-1] not in ".。") and text != statement.above:
        text = titled(statement.above, text)
    return replace(statement, text=text)


def _is_tentative(statement: Statement) -> bool:
    return statement.acceptance.status == "draft" or is_hedged(statement.text, statement.headings)


def _binding(statements: list[Statement]) -> list[Statement]:
    return [each for each in statements if each.is_accepted and not _is_tentative(each)]


def _disagree(one: Statement, other: Statement) -> bool:
    found = compare(one.text, other.text)
    return bool(found and found.clashes)


def _wording(statement: Statement) -> str:
    """The source's own words, so no wider than they are."""
    text = statement.text
    return text[0].upper() + text[1:] if text.split()[0].isalpha() else text
