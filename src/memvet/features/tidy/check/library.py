"""What the sources, taken together, say about one entry. Short of a sure verdict, they only offer a passage."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

from memvet.features.tidy.check.closures import Closures
from memvet.features.tidy.check.finder import topic_of
from memvet.features.tidy.check.findings import FIRM, Checked, Finding
from memvet.features.tidy.check.ranking import Ranking, figures
from memvet.features.tidy.check.scope import is_under_a_name, narrowing
from memvet.features.tidy.check.supersession import is_replaced, replaced_whole
from memvet.features.tidy.read.index import Entry
from memvet.features.tidy.read.prose import essence, regex, turns_round
from memvet.features.tidy.read.sources import Source, Statement
from memvet.features.tidy.sort.signs import is_hedged
from memvet.features.transfer.drafting import titled
from memvet.frozen import replace
from memvet.language.comparison import Comparison, compare
from memvet.language.terms import search_terms

_COMPARISONS, _PASSAGES = 16, 3  # for one entry: how many are compared, and how many shown
_COMPARED, _HEADING = 600, 60  # characters
# The rank that a passage must have to be shown, and how much of an entry's words to decide.
_SHOWN, _SURE = 0.3, {"same": 0.6, "differs": 0.4}
# In a passage that says far more than the entry, the rest may qualify it.
_CLOSE = 0.4
# A decision also records what it left behind, and what it turned down.
_BACKGROUND = (
    r"(?:considered |rejected )?(?:options|alternatives)(?: considered)?|context(?: and .*)?|background"
    r"|(?:revision )?history|change ?log|背景.{0,4}|备选方案|修订(?:记录|历史)"
)
_COUNTED = (
    r"(?:(?<=day)|(?<=days)|(?<=weeks)|(?<=months)) (?:from|of) (?:the )?(?-i:[a-z]+)(?<!s)(?: of \w+| date)?(?=\W*$)"
    r"|自[^，。\d]{1,6}日起，?"
)


class _Match(NamedTuple):
    statement: Statement  # with the words above it, if it needs them
    verdict: str  # same, differs, narrower or unclear
    rank: float


class Library:
    def __init__(self, sources: list[Source], today: str) -> None:
        self.is_empty = not sources
        self._today, self._replaced = today, replaced_whole(sources, today)
        self._rules = list(filter(None, (_rule(each) for source in sources for each in source.statements)))
        self._ranking = Ranking(self._rules)

    @cached_property
    def _common(self) -> frozenset[str]:
        written = {
            word
            for each in self._rules
            for word in regex(r"(?-i:(?<![\w@./-])[a-z]+\b(?![@/]|\.\w))").findall(each.text)
        }
        return frozenset(search_terms(" ".join(written)))

    def may_back(self, checked: Sequence[Checked], closures: Closures) -> Callable[[Entry], bool]:
        """A failed match proves little. A passage on the line's topic that decides no other line may be its source."""
        spent = {(it.source, it.quote) for each in checked for it in _decisive(each.finding)}
        left = [
            each
            for each in self._rules
            if not ((each.source, each.quote) in spent or _is_tentative(each) or self._is_over(each))
            and not closures.about(each.source.title)
        ]
        said = frozenset[str]().union(*(topic_of(f"{each.text} {each.above}") for each in left))
        return lambda entry: not said.isdisjoint(topic_of(_whole(entry)))

    def finding(self, text: str, topic: str = "", *, is_suggestion: bool = False) -> Finding | None:
        """None if no source speaks of it. `topic` is what stands above it in the index."""
        close = self._closest(text, topic, _SHOWN / (1 + is_suggestion))
        sure = {each.statement: each.verdict for each in close if each.verdict in _SURE}
        in_force = [each for each in sure if each.is_accepted and not self._is_over(each)]
        over = [each for each in sure if self._is_over(each) or is_replaced(each, in_force)]
        agreeing = [each for each in sure if sure[each] == "same" and each not in over]
        differing = [each for each in sure if sure[each] == "differs" and each not in over]
        former = next((each for each in over if sure[each] == "same"), None)
        unsure = [each for each in close if each.statement not in sure and not self._is_over(each.statement)]
        if is_suggestion:
            return _of_suggestion(agreeing, differing + [each.statement for each in unsure])
        if not (agreeing or differing or former):
            shown = [each.statement for each in unsure[:_PASSAGES] if each.rank >= 0.7 * unsure[0].rank]
            return _asking(unsure[0].verdict, *shown) if unsure else None
        found = _of_rule(agreeing, differing, former)
        # A draft or a void source settles nothing while one that holds may say the same in other words.
        is_open = found.code not in FIRM and not all(_is_tentative(each.statement) for each in unsure)
        return replace(found, may_be_backed=is_open)

    def _closest(self, text: str, topic: str, least: float) -> list[_Match]:
        """The closest first. In deciding, each document, or each decision in a log of them, has one voice."""
        ranked = self._ranking.ranked(text)[:_COMPARISONS]
        # Comparing is the slow part, and one far behind the best will not be chosen.
        needed = max(least / 2, ranked[0][1] / 2) if ranked else 0
        matches = (self._match(text, topic, each, rank, least) for each, rank in ranked if rank >= needed)
        found: list[_Match] = []
        voices: dict[object, int] = {}
        for each in sorted(filter(None, matches), key=lambda each: -each.rank):
            said = each.statement
            voice = (said.source, said.acceptance, _is_tentative(said)) if each.verdict in _SURE else said
            if (at := voices.setdefault(voice, len(found))) == len(found):
                found.append(each)
            elif found[at].verdict != each.verdict and found[at].rank - each.rank < 0.2:
                # One document that says both, as of two grades or two cases, decides nothing.
                found[at] = found[at]._replace(verdict="unclear")
        return found

    def _match(self, text: str, topic: str, statement: Statement, rank: float, least: float) -> _Match | None:
        own, share = self._ranking.shares(text, statement.text, f"{statement.text} {statement.above}".strip())
        above, plain = statement.above, statement
        # "I" and "she" are whoever accepted it.
        speaker = statement.acceptance.acceptor or ""
        found = _compared(text, statement.text, speaker)
        if (
            share > own
            and len(above) <= _HEADING
            and not (found and (found.clashes or found.verdict == "same"))
        ):
            statement = replace(statement, text=titled(above, statement.text))
            found = _compared(text, statement.text, speaker)
        closeness = found.closeness if found else 0
        rank += closeness * 0.15
        verdict = _verdict(text, statement, found) if len(text) <= _COMPARED else "unclear"
        if verdict in _SURE and closeness < 1 and (share < _SURE[verdict] or closeness < _CLOSE):
            verdict = "unclear"
        elif verdict == "differs" and (limit := narrowing(f"{topic} {text}", plain, self._common)):
            # Its words go with it, so that taking the passage does not widen it.
            verdict, statement = (
                "narrower",
                replace(plain, text=titled(limit.rstrip(":："), plain.text), lead=""),
            )
        elif verdict == "differs" and is_under_a_name(topic.split(" / "), plain, self._common):
            verdict = "unclear"
        is_close = verdict in _SURE or rank >= least
        return _Match(statement, verdict, rank + 0.1 * (verdict == "same")) if is_close else None

    def _is_over(self, statement: Statement) -> bool:
        said = statement.acceptance
        has_run_out = (said.until or self._today) < self._today
        return said.status in ("ended", "closed") or has_run_out or statement.source in self._replaced


def _whole(entry: Entry) -> str:
    return f"{entry.topic} {entry.text} {entry.body}"


def _decisive(finding: Finding) -> Sequence[Statement]:
    return finding.evidence if finding.code in (*FIRM, "adopted", "closed") else ()


def _compared(text: str, passage: str, speaker: str) -> Comparison | None:
    """From when a period is counted does not limit the rule to some cases."""
    return compare(text, passage if regex(_COUNTED).search(text) else _uncounted(passage), speaker)


def _uncounted(passage: str) -> str:
    return regex(_COUNTED).sub("", passage)


def _verdict(text: str, statement: Statement, found: Comparison | None) -> str:
    if not found:
        return "unclear"
    if found.clashes or (found.verdict == "unclear" and _is_the_usual_case(text, _uncounted(statement.text))):
        return "differs"
    is_turned = statement.is_item and turns_round(statement.above) and not turns_round(text)
    if found.verdict == "same" and not is_turned and not _has_other_figures(text, statement.text):
        return "same"
    return "narrower" if found.verdict == "narrower" else "unclear"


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


def _figures(text: str) -> set[tuple[str, object]]:
    return {each for each in figures(text) if each[0] not in ("", "date")}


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
    if former and not agreeing:
        return Finding("outdated", [former])
    return Finding("draft_only" if agreeing[0].acceptance.status == "draft" else "suggestion", agreeing[:1])


def _of_suggestion(agreeing: list[Statement], others: list[Statement]) -> Finding | None:
    """Whoever accepted the rule that it would change is the one to decide."""
    settled, against = _binding(agreeing), _binding(others)
    if settled and not against:
        return Finding("adopted", settled[:1], _wording(settled[0]))
    said = against + agreeing
    return Finding("suggestion", said[:1]) if said else None


def _asking(code: str, passage: Statement, *others: Statement) -> Finding:
    """The owner may take the passage, unless its source says that it does not count."""
    if passage.lead and not passage.text.startswith(passage.above):
        passage = replace(passage, text=titled(passage.above, passage.text))
    return Finding(
        code, [passage, *others], offer=None if passage.acceptance.status == "draft" else _wording(passage)
    )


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
