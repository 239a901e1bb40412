"""Whether the owner's words point at the record that an agent would replace or retire, and at no other."""

import re
from itertools import pairwise

from memvet.language.conflicts import relation
from memvet.language.conflicts.clauses import Clause, read_clauses
from memvet.language.cues.wording import Request
from memvet.language.terms import is_unspaced, tokens
from memvet.model.record import Record
from memvet.model.scope import View
from memvet.storage.store import Store

_RIVALS = 10
_WORK = ("ongoing", "goal", "handoff")
# As in "the Redis rule": these say that a record is meant, not which.
_A_RECORD = r"(?i)\b(?:rule|note|memory|entry|record|preference|decision|goal)\b|[那这]一?条|规则|规定|记忆|记录|偏好|目标"
# Nor do these say which: "we finally shipped the Atlas project".
_PADDING = (
    r"(?i)\b(?:project|work|task|thing|whole|old|finally|already|now|yesterday|shipped|submitted|finished)\b"
    r"|[那这]?件?事情?$|项目|信息|工作|任务|终于|昨天|-"
)
# What only a statement can be, and what a thing can be too.
_UNTRUE = r"(?i)(?:true|the case|appl(?:y|ies)|holds?)\b|forget|不适用|忘[掉记]"
_OUTDATED = r"(?i)outdated|out of date|obsolete|no longer|anymore|^(?:retire|archive)|过时|作废|失效|不再"
_A_STATEMENT = r"(?i)\b(?:i|we|is|are|has|have|uses?|always|never|\w+ly)\b|[我是用]"
_UNDER_WAY = (
    r"(?i)^(?:todo|\w+ing (?:the|an?|my|our|on))\b|\b(?:i am|i'm|we are|we're|team is|currently) \w+ing\b"
    r"|\b(?:(?:i|we) (?:need|plan|want) to|in progress|is ongoing|under ?way|is due)\b"
    r"|正在|^我?们?在[做写学读准]|要完成|打算|待办|进行中"
)
# One run does not finish "run every morning", nor one book "read 20 books".
_REPEATED = r"(?i)\b(?:every|each|daily|weekly|\d{1,3} (?!days|weeks|months)\w+s)\b|每|\d ?[本次篇]"


def ends(store: Store, target: Record, request: Request) -> bool:
    """Whether it is the target that the owner called done or out of date."""
    said = _naming(request.about)
    # "The migration plan is done" leaves the migration open.
    if not _are_among(said, target) or not _stands_out(store, target, said):
        return False
    verdict = request.clause.replace(request.about, "")
    names_a_record = re.search(_A_RECORD, request.about) and re.search(f"{_OUTDATED}|cancel|取消", verdict)
    if names_a_record or re.search(_UNTRUE, verdict):
        return True
    if re.search(_OUTDATED, verdict):
        return target.kind in _WORK or _is_outdated(target, said)
    return _is_finished(target, said, request.about)


def _is_outdated(target: Record, said: set[str]) -> bool:
    """An amount can be. But when "the API docs are out of date", they still live where the record says."""
    has_an_amount = any(key[0].isdigit() for each in read_clauses(target.text) for key in each.keys)
    return (has_an_amount and len(said) > 1) or _share(said, target) > 0.7


def _is_finished(target: Record, said: set[str], about: str) -> bool:
    """Only work can be: "the code review is done" says nothing against a rule on code reviews."""
    is_a_title = _share(said, target) > 0.6 and not re.search(_A_STATEMENT, target.text)
    is_a_task = target.kind == "note" and (is_a_title or bool(re.search(_UNDER_WAY, target.text)))
    if not (target.kind in _WORK or is_a_task) or re.search(_REPEATED, target.text):
        return False
    # "The payments are done" leaves the payments guide to be written.
    words = pairwise(map(tokens, [*target.text.split(), ""]))
    last_words = {word for one, following in words if not following for word in one}
    if len(said) == 1 and said.isdisjoint(last_words) and said == set(tokens(about)):
        return False
    return all(said.intersection(tokens(part)) for part in re.split(r"\band\b|以及|并且|、", target.text))


def _share(said: set[str], target: Record) -> float:
    own = set(tokens(target.text))
    return len(said & own) / max(len(own), 1)


def replaces(store: Store, target: Record, clause: str, asked: list[Request]) -> bool:
    """Whether the owner's clause takes the target's place, rather than standing beside it."""
    requests = [each for each in asked if each.clause == clause]
    named = {word for each in requests if clause not in each.about for word in _naming(each.about)}
    said = set(tokens(" ".join([clause, *(each.about for each in requests)])))
    found = relation(clause, target.text)
    if named:
        stands_alone = bool(found) or len(_words_of(target) & set(tokens(clause))) > 1
        matches = stands_alone and _are_among(named, target)
    else:
        # "Remember that I am allergic to shellfish" adds to the peanuts. "Change that to…" does not.
        may_add = any(each.action == "add" for each in requests)
        old = read_clauses(f"{target.subject or ''}. {target.text}")
        fits = _fills_the_slot if may_add else _is_on_the_subject
        matches = any(_keeps_the_subject(new, old) and fits(new, old, found) for new in read_clauses(clause))
    return matches and _stands_out(store, target, said)


def _naming(about: str) -> set[str]:
    """The words that say which record is meant."""
    return set(tokens(re.sub(_PADDING, " ", re.sub(_A_RECORD, " ", about))))


def _are_among(said: set[str], target: Record) -> bool:
    """A pair of characters may straddle two of the target's words, as 房装 does in 厨房装修."""
    shared, characters = said & _words_of(target), set(target.text)
    return bool(shared) and all(is_unspaced(word) and characters.issuperset(word) for word in said - shared)


def _keeps_the_subject(new: Clause, old: list[Clause]) -> bool:
    """What is said of enterprise quotes is no news of standard quotes, nor of quotes at large."""
    return new.about <= {key for each in old for key in each.keys}


def _is_on_the_subject(new: Clause, old: list[Clause], found: str | None) -> bool:
    return bool(found) or any(new.predicate and new.about and new.about == each.about for each in old)


def _fills_the_slot(new: Clause, old: list[Clause], found: str | None) -> bool:
    """Not so an exception: "the timeout is 5 seconds in tests"."""
    return found == "conflict" and _setting(new) in ([], *map(_setting, old))


def _setting(clause: Clause) -> list[str]:
    """The phrase that follows its value."""
    for at, (one, other) in enumerate(pairwise(clause.predicate), 1):
        if one.role == "value" and other.role == "link":
            return [word.key for word in clause.predicate[at:] if word.role != "value"]
    return []


def _stands_out(store: Store, target: Record, said: set[str]) -> bool:
    """No other record shares nearly as many of the words."""
    view = View(tuple({*store.visible(), target.scope}), store.today())
    rivals = (
        each for each in store.ledger.search.matching(sorted(said), view, _RIVALS) if each.id != target.id
    )
    ours = said & _words_of(target)
    shares = (said & _words_of(rival) for rival in rivals)
    return all(theirs < ours or 2 * len(theirs) <= len(ours) for theirs in shares)


def _words_of(record: Record) -> set[str]:
    return set(tokens(f"{record.text} {record.subject or ''} {record.key or ''}"))
