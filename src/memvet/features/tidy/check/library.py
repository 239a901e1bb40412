"""What the sources, taken together, say about one entry."""

from dataclasses import replace

from memvet.features.tidy.check.compare import Match, compare
from memvet.features.tidy.check.finder import Finder
from memvet.features.tidy.check.findings import Finding
from memvet.features.tidy.check.supersession import is_replaced, replaced_whole
from memvet.features.tidy.read.present import present
from memvet.features.tidy.read.prose import regex
from memvet.features.tidy.read.sources import Source, Statement
from memvet.features.tidy.sort.signs import is_hedged
from memvet.features.transfer.drafting import titled
from memvet.language.terms import tokens

_CANDIDATES = 12
# A decision also records what it left behind, and what it turned down.
_BACKGROUND = (
    r"(?:considered |rejected |other )?(?:options|alternatives)(?: considered)?|pros and cons.*|context(?: and .*)?"
    r"|background|(?:revision |version )?history|change ?log|背景.{0,4}|(?:备选|候选|其他)方案|修订(?:记录|历史)"
)
_NARROWING = r"\b(?:only|standard|enterprise|domestic|international)\b|标准|仅"


class Library:
    def __init__(self, sources: list[Source], today: str) -> None:
        self._today, self._replaced = today, replaced_whole(sources, today)
        rules = (_rule(each) for source in sources for each in source.statements)
        self._finder = Finder({each: f"{each.text} {each.context}" for each in rules if each})

    def finding(self, text: str, *, is_suggestion: bool = False) -> Finding | None:
        """None if no source speaks of it."""
        close = self._closest(text)
        matches = {each: match for each, match in close.items() if match.is_sure}
        in_force = [each for each in matches if each.is_accepted and not self._is_over(each)]
        over = [each for each in matches if self._is_over(each) or is_replaced(each, in_force)]
        agreeing = [each for each in matches if matches[each].agrees and each not in over]
        differing = [each for each in matches if not matches[each].agrees and each not in over]
        former = next((each for each in over if matches[each].agrees), None)
        if is_suggestion:
            return _of_suggestion(text, agreeing, differing)
        if agreeing or differing:
            return _of_rule(text, agreeing, differing, former)
        if former:
            return Finding("outdated", [former])
        unclear = [each for each in close if each not in matches and not self._is_over(each)]
        return Finding("unclear", unclear[:1]) if unclear else None

    def _closest(self, text: str) -> dict[Statement, Match]:
        """One statement from each document, or from each decision in a log of them; the closest first."""
        best: dict[object, tuple[Statement, Match]] = {}
        for each in self._finder.near(text, _CANDIDATES):
            # "I" and "she" are whoever accepted it.
            if match := compare(text, each.text, f"{each.acceptance.acceptor or ''}. {each.context}"):
                voice = (each.source, each.acceptance, _is_tentative(each), match.is_sure)
                if voice not in best or match.closeness > best[voice][1].closeness:
                    best[voice] = each, match
        return dict(sorted(best.values(), key=lambda pair: -pair[1].closeness))

    def _is_over(self, statement: Statement) -> bool:
        said = statement.acceptance
        has_run_out = (said.until or self._today) < self._today
        return said.status in ("ended", "closed") or has_run_out or statement.source in self._replaced


def _of_rule(
    text: str, agreeing: list[Statement], differing: list[Statement], former: Statement | None
) -> Finding:
    backing = sorted(
        (each for each in agreeing if not _is_tentative(each)), key=lambda each: not each.is_accepted
    )
    if against := _binding(differing):
        first, *others = against
        if rivals := _binding(backing) + [each for each in others if _disagree(first, each)]:
            return Finding("disagree", [rivals[0], first])
        return Finding("changed", [first], _wording(first, text), beside=former)
    if backing:
        unsigned = [each for each in differing if not each.acceptance.status and not is_hedged(each.text)]
        if unsigned and not backing[0].is_accepted:
            return Finding("disagree", [backing[0], unsigned[0]])
        return Finding("backed", backing[:3], beside=next(iter(differing), None))
    if differing:
        return Finding("draft" if differing[0].acceptance.status == "draft" else "unaccepted", differing[:1])
    return Finding("draft_only" if agreeing[0].acceptance.status == "draft" else "suggestion", agreeing[:1])


def _of_suggestion(text: str, agreeing: list[Statement], differing: list[Statement]) -> Finding | None:
    settled, against = _binding(agreeing), _binding(differing)
    if settled and not against:
        return Finding("adopted", settled[:1], _wording(settled[0], text))
    said = against + agreeing
    return Finding("suggestion", said[:1]) if said else None


def _rule(statement: Statement) -> Statement | None:
    """The statement as far as it says what holds now."""
    text = present(statement.text)
    if not text or any(regex(_BACKGROUND).fullmatch(each) for each in statement.headings[1:]):
        return None
    return statement if text == statement.text else replace(statement, text=text)


def _is_tentative(statement: Statement) -> bool:
    return statement.acceptance.status == "draft" or is_hedged(statement.text, statement.headings)


def _binding(statements: list[Statement]) -> list[Statement]:
    return [each for each in statements if each.is_accepted and not _is_tentative(each)]


def _disagree(one: Statement, other: Statement) -> bool:
    match = compare(one.text, other.text, other.context)
    return bool(match and not match.agrees)


def _wording(statement: Statement, entry: str) -> str:
    """The source's own words, so no wider than they are. A fragment gets the heading that says what it is about."""
    text, heading = statement.text, "".join(statement.headings[-1:]) or statement.source.title
    unsaid = set(tokens(entry)) & set(tokens(heading)) - set(tokens(text))
    narrowing = regex(_NARROWING).search(heading)
    if unsaid or (narrowing and narrowing[0].lower() not in text.lower()):
        return titled(heading, text)
    return text[0].upper() + text[1:] if text.split()[0].isalpha() else text
