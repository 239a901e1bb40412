"""What the sources, taken together, say about one entry. Short of a sure verdict, they only offer a passage."""

from dataclasses import replace
from typing import NamedTuple

from memvet.features.tidy.check.finder import Finder
from memvet.features.tidy.check.findings import Finding
from memvet.features.tidy.check.supersession import is_replaced, replaced_whole
from memvet.features.tidy.read.prose import essence, regex, turns_round
from memvet.features.tidy.read.sources import Source, Statement
from memvet.features.tidy.sort.signs import is_hedged
from memvet.features.transfer.drafting import titled
from memvet.language.comparison import compare
from memvet.language.numbers import values
from memvet.language.terms import tokens

_CANDIDATES = 12
_COMPARED = 600  # characters
# How much of an entry's words a passage must have, to be shown and to replace it.
_SHOWN, _REPLACES = 0.3, 0.3
# A decision also records what it left behind, and what it turned down.
_BACKGROUND = (
    r"(?:considered |rejected )?(?:options|alternatives)(?: considered)?|context(?: and .*)?|background"
    r"|(?:revision )?history|change ?log|背景.{0,4}|备选方案|修订(?:记录|历史)"
)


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
        sure = {each.statement: each.verdict for each in close if each.verdict in ("same", "differs")}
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
        matches = (self._match(text, each, least) for each in self._finder.near(text, _CANDIDATES))
        for each in sorted(filter(None, matches), key=lambda each: -each.rank):
            said = each.statement
            is_sure = each.verdict in ("same", "differs")
            first = best.setdefault((said.source, said.acceptance, _is_tentative(said), is_sure), each)
            # One document that says both, as of two grades or two cases, decides nothing.
            if is_sure and first.verdict != each.verdict and first.rank - each.rank < 0.2:
                best[said.source, said.acceptance, _is_tentative(said), is_sure] = first._replace(
                    verdict="unclear"
                )
        return list(best.values())

    def _match(self, text: str, statement: Statement, least: float) -> _Match | None:
        unsaid = set(tokens(text)) & set(tokens(statement.above)) - set(tokens(statement.text))
        # "I" and "she" are whoever accepted it.
        speaker = statement.acceptance.acceptor or ""
        found = compare(text, statement.text, speaker)
        if unsaid and not (found and (found.clashes or found.verdict == "same")):
            statement = replace(statement, text=titled(statement.above, statement.text))
            found = compare(text, statement.text, speaker)
        share = self._finder.share(text, statement.text)
        verdict, rank = found.verdict if found else None, share + (found.closeness if found else 0) / 4
        if verdict == "unclear" and _is_the_usual_case(text, statement.text):
            return _Match(statement, "differs", rank)
        if found and found.clashes and share >= _REPLACES and len(text) <= _COMPARED:
            return _Match(statement, "differs", rank)
        is_turned = turns_round(statement.above) and statement.is_item and not turns_round(text)
        if (
            verdict == "same"
            and len(text) <= _COMPARED
            and not (is_turned or _has_other_figures(text, statement.text))
        ):
            return _Match(statement, "same", rank + 0.1)
        is_close = share >= least or (found and verdict != "similar" and share >= least / 2)
        return (
            _Match(statement, "narrower" if verdict == "narrower" else "unclear", rank) if is_close else None
        )

    def _is_over(self, statement: Statement) -> bool:
        said = statement.acceptance
        has_run_out = (said.until or self._today) < self._today
        return said.status in ("ended", "closed") or has_run_out or statement.source in self._replaced


def _is_the_usual_case(text: str, passage: str) -> bool:
    """ "Standard quotes" are what a rule on "all quotes and contracts" was written for, and no exception to it."""
    if not (regex(r"^all\b|^所有").search(text) and regex(r"^standard |^标准").search(passage)):
        return False
    words = set(tokens(regex(r"^standard |^标准|[为是]? ?\d+ ?").sub(" ", passage)))
    is_about_it = len(words & set(tokens(text))) >= 0.75 * len(words)
    return is_about_it and _has_other_figures(text, passage) and not _figures(text) & _figures(passage)


def _has_other_figures(text: str, passage: str) -> bool:
    """ "It was 14 days and is now 7" has the entry's figure, and backs nothing."""
    ours = _figures(text)
    return any(unit in dict(ours) for unit, _ in _figures(passage) - ours)


def _figures(text: str) -> set[tuple[str, object]]:
    return {(each.unit, each.amount) for each in values(text) if each.unit}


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
        return _asking("draft" if differing[0].acceptance.status == "draft" else "unaccepted", differing[0])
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
