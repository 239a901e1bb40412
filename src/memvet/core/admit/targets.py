"""Whether the owner's words point at the record that an agent would replace or retire, and at no other."""

from itertools import takewhile

from memvet.language.cues.changing import says_outdated
from memvet.language.cues.wording import Request
from memvet.language.patterns import regex
from memvet.language.terms import is_unspaced, search_terms
from memvet.model.kinds import kind_named
from memvet.model.record import Record
from memvet.model.scope import View
from memvet.storage.store import Store

_RIVALS = 10
# As in "the Redis rule": these say that a record is meant, not which.
_A_RECORD = (
    r"\b(?:rule|note|memory|record|preference|goal|project|task)\b"
    r"|[那这]一?条|[那这]件事|规则|记忆|记录|目标|项目|任务"
)
_UNDER_WAY = r"^(?:todo|working on)\b|\b(?:i am|i'm|we are|we're) \w+ing\b|正在|待办"
# One run does not finish "run every morning", one book "read 20 books", or one part "write it and test it".
_MANY = r"\b(?:every|each|daily|weekly|and|\d{1,3} \w+s)\b|每|以及|并且|、|\d ?[本次篇]"
# With none, it is an order about the code: "change that to sort results by name".
_HAS_A_SUBJECT = r"\W?(?:(?:the|my|our|i|we|\w+[^su]s)\b|(?:\w+ ){1,3}(?:is|are)\b)|[^\0-\x7f]{3}"


def has_a_target(store: Store, request: Request) -> bool:
    """Whether any record is what the words point at. A bare "that's done" may be of any work in progress."""
    view = View(store.visible(), store.today())
    said = _naming(request.about)
    near = store.ledger.search.matching(sorted(said), view, _RIVALS) if said else []
    if request.action == "replace" and not request.names_a_record:
        meant = (each for each in near if request.about == request.clause or _are_among(said, each))
        return any(_verdict(each, request.clause) == "clash" or _restates(each, request) for each in meant)
    if said:
        return any(_are_among(said, each) for each in near)
    return bool(
        store.ledger.records.newest(view.scopes, view.day, kinds=["ongoing"], status="active", limit=1)
    )


def ends(store: Store, target: Record, request: Request) -> bool:
    """Whether it is the target that the owner called done or out of date."""
    said = _naming(request.about)
    # "The migration plan is done" leaves the migration open.
    if not request.clause or not _are_among(said, target) or not _stands_out(store, target, said):
        return False
    if request.names_a_record:
        return True
    if says_outdated(request) and not kind_named(target.kind).is_work:
        # When "the API docs are out of date", they still live where the record says.
        own = {word for word in search_terms(target.text) if not word[0].isdigit()}
        return len(said & own) > 0.7 * len(own)
    # Only work can be done: "the code review is done" says nothing against a rule on code reviews.
    is_work = kind_named(target.kind).is_work or (
        target.kind == "note" and regex(_UNDER_WAY).search(target.text)
    )
    return bool(is_work) and not regex(_MANY).search(target.text) and _names_it_whole(said, target)


def replaces(store: Store, target: Record, clause: str, asked: list[Request]) -> bool:
    """Whether the owner's clause takes the target's place, rather than standing beside it."""
    requests = [each for each in asked if each.clause == clause]
    named = {word for each in requests if clause not in each.about for word in _naming(each.about)}
    if named and not _are_among(named, target):
        return False
    found = _verdict(target, clause)
    # Where the owner names the record, the new words need only be on its subject.
    is_named = any(each.names_a_record for each in requests) and named and found
    takes_its_place = is_named or found == "clash" or any(_restates(target, each) for each in requests)
    return bool(takes_its_place) and _stands_out(store, target, named | set(search_terms(clause)))


def _restates(target: Record, request: Request) -> bool:
    """After "change that to", the record's own sentence with one stretch changed need not contradict it."""
    from memvet.language.comparison.clauses import clauses

    old, new = clauses(target.text), clauses(request.clause.strip('"“”「」'))
    if not request.is_a_correction or len(old) != 1 or len(new) != 1 or old[0].about != new[0].about:
        return False
    ours, theirs = (
        regex(r"\w+|[^\0-\x7f“”「」。]").findall(each.lower()) for each in (target.text, request.clause)
    )
    opening = _alike(ours, theirs)
    kept = opening + _alike(ours[opening:][::-1], theirs[opening:][::-1])
    has_a_subject = bool(regex(_HAS_A_SUBJECT).match(request.clause))
    return has_a_subject and opening >= 2 and kept >= max(3, len(theirs) / 3)


def _alike(ours: list[str], theirs: list[str]) -> int:
    """How many words both open with."""
    return sum(takewhile(bool, map(str.__eq__, ours, theirs)))


def _verdict(target: Record, clause: str) -> str | None:
    # Not at the top: the prompt hook seldom gets this far.
    from memvet.language.comparison import compare

    found = compare(target.text, clause, target.subject or "")
    return found and ("clash" if found.clashes else found.verdict)


def _naming(about: str) -> set[str]:
    """The words that say which record is meant."""
    return set(search_terms(regex(_A_RECORD).sub(" ", about)))


def _names_it_whole(said: set[str], target: Record) -> bool:
    """ "The payments are done" leaves the payments guide to be written."""
    return len(said) > 1 or said.issuperset(search_terms(target.text)[-1:])


def _are_among(said: set[str], target: Record) -> bool:
    """A pair of characters may straddle two of the target's words, as 房装 does in 厨房装修."""
    shared, characters = said & _words_of(target), set(target.text)
    return bool(shared) and all(is_unspaced(word) and characters.issuperset(word) for word in said - shared)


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
    return set(search_terms(f"{record.text} {record.subject or ''} {record.key or ''}"))
