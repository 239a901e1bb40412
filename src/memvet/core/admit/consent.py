"""Whether an agent's proposal is saved without a card. In any doubt it is not."""

from datetime import date, timedelta

from memvet.core.admit.privacy import may_concern_someone
from memvet.core.admit.submission import Submission
from memvet.core.admit.targets import ends, replaces
from memvet.core.admit.worth import worth
from memvet.frozen import replace
from memvet.language.cues.requests import is_whole_clause, may_ask, requests
from memvet.language.cues.wording import Request
from memvet.language.dates import find_dates
from memvet.language.differences import differences
from memvet.language.fold import fold
from memvet.language.messages import tr
from memvet.language.patterns import regex
from memvet.model.cards import WRITING, Change
from memvet.model.kinds import kind_named
from memvet.model.record import Evidence, Message, Record, Turn
from memvet.model.scope import project_of
from memvet.model.time import day_of, instant
from memvet.storage.store import Store

_THIS_PROJECT = (
    r"\b(?:this|the current) (?:project|repo|repository|codebase)\b|(?:这个?|本|当前)(?:项目|仓库|代码库)"
)
_TURN = timedelta(minutes=10)
_LABEL = 60  # longer than this, a subject, key or tag is a sentence
_TAKING_BACK = ("undo", "revoke", "retire", "restore")


def messages_of(store: Store, turn: Turn) -> list[Message]:
    """What the owner said in this turn."""
    if turn.id:
        return store.ledger.messages.of_turn(turn.id)
    latest = store.ledger.messages.latest(store.scope, instant(store.clock() - _TURN))
    return [latest] if latest else []


def requests_for(store: Store, change: Change, turn: Turn) -> list[Request]:
    """The owner's requests, in this turn, that the change answers."""
    cited = {each.message_id for each in change.source if each.type == "message" and each.verified}
    return [
        request
        for message in messages_of(store, turn)
        if message.cue == "request" and not (message.scripted or turn.scripted)
        for request in requests(message.text)
        if (request.action == change.kind if kind_named(request.action).is_a_report else message.id in cited)
    ]


def is_said_to_be_asked(store: Store, submission: Submission) -> bool:
    """The agent's word waives the score, and saves nothing.

    Leaving the score out says it too, where the owner's words may have asked or no hook heard them.
    """
    if submission.asked:
        return True
    draft, turn = submission.draft, submission.turn
    if draft.score is not None or not any(each.type in ("message", "relayed") for each in draft.source):
        return False
    heard = (each for each in messages_of(store, turn) if not (each.scripted or turn.scripted))
    return _is_unheard(store, submission) or any(may_ask(each.text, submission.action) for each in heard)


def as_relayed(store: Store, submission: Submission) -> list[Evidence]:
    """The draft's evidence. Where no hook heard the owner, what they said can only be relayed, unverified."""
    draft = submission.draft
    if submission.asked and not draft.source and "source" not in submission.unread:
        # The text is meant to be their clause. A retirement has none, and keeps no evidence.
        unquoted = tr("(no words were given)", "（未给出原话）")
        return [Evidence("relayed", draft.text if submission.action != "retire" and draft.text else unquoted)]
    if not _is_unheard(store, submission):
        return draft.source
    messages, scopes = store.ledger.messages, store.visible()
    return [
        replace(each, type="relayed", message_id=None)
        if each.type == "message" and each.quote and not any(messages.holding(each.quote, scopes))
        else each
        for each in draft.source
    ]


def _is_unheard(store: Store, submission: Submission) -> bool:
    in_a_chat = submission.asked or submission.turn.in_chat
    return in_a_chat and store.witness.is_here and not messages_of(store, submission.turn)


def saver(store: Store, change: Change, target: Record | None, asked: list[Request]) -> str | None:
    """On whose authority the change is saved at once; None if it needs a card."""
    mode = store.config.writeback
    if mode == "confirm" or not (asked or mode == "scored") or _needs_a_card(change, target):
        return None
    is_a_statement = change.action in WRITING and not kind_named(change.kind).is_a_report
    if is_a_statement and may_concern_someone(store, change.draft):
        return None
    if _was_taken_back(store, change, since=_said_at(store, change) if asked else ""):
        return None
    if any(_is_as_asked(store, change, target, request, asked) for request in asked):
        return store.owner
    return "writeback:scored" if mode == "scored" and _earns_it(store, change, asked) else None


def _needs_a_card(change: Change, target: Record | None) -> bool:
    """In every mode."""
    kinds = [kind_named(change.kind), kind_named((target or change).kind)]
    unsettled = bool(change.conflicts) and not kinds[0].is_a_report
    # Only the owner says that a rule stops a command, or that it no longer does.
    blocks = "block" in (change.draft.enforce, target and target.enforce)
    return (
        unsettled
        or blocks
        or bool(change.flags)
        or _leaks(change)
        or any(each.needs_a_card for each in kinds)
    )


def _leaks(change: Change) -> bool:
    """What is said of "this project" would be served in every other."""
    is_wider = change.action in WRITING and not project_of(change.scope)
    return is_wider and bool(regex(_THIS_PROJECT).search(fold(change.text)))


def _cited(store: Store, change: Change) -> list[Message]:
    messages = (store.ledger.messages.get(each.message_id or "") for each in change.source if each.verified)
    return list(filter(None, messages))


def _said_at(store: Store, change: Change) -> str:
    requesting = (message.at for message in _cited(store, change) if message.cue == "request")
    return max(requesting, default=instant(store.clock() - _TURN))


def _was_taken_back(store: Store, change: Change, since: str) -> bool:
    """What the owner undid, revoked or retired comes back without a card only if they ask again."""
    same = [record.id for record in store.ledger.records.with_digest(change.draft.digest)]
    events = (event for id in filter(None, (*same, change.target)) for event in store.ledger.audit.about(id))
    return any(event.action in _TAKING_BACK and event.at > since for event in events)


def _is_as_asked(
    store: Store, change: Change, target: Record | None, request: Request, asked: list[Request]
) -> bool:
    if request.action == change.kind:
        return change.action != "retire" and (not target or target.kind == change.kind)
    if target and change.action == "retire":
        return request.action == "retire" and ends(store, target, request)
    if request.action == "retire" or not is_whole_clause(change.text, request):
        return False
    if _says_more(store, change, target):
        return False
    return replaces(store, target, request.clause, asked) if target else request.action == "add"


def _says_more(store: Store, change: Change, target: Record | None) -> bool:
    """Whether anything of the agent's own would be served with the owner's clause, or would limit it."""
    draft = change.draft
    said = "\n".join(message.text for message in _cited(store, change))
    known = fold(f"{said}\n{target.task or ''} {' '.join(target.paths)}" if target else said)
    # The receipt names a rule's paths, which the owner's words seldom spell out.
    paths = () if draft.kind == "rule" else draft.paths
    served = (draft.task, *paths, *(each.speaker for each in draft.source))
    labels = {draft.subject, draft.key, *draft.tags} - (
        {target.subject, target.key, *target.tags} if target else set()
    )
    return (
        bool(draft.body or draft.sections)
        or any(not each.verified or each.url for each in draft.source)
        or any(fold(words) not in known for words in served if words)
        or any(len(label) > _LABEL and fold(label) not in known for label in labels if label)
        or not _has_its_dates(store, draft, said)
    )


def _has_its_dates(store: Store, draft: Record, said: str) -> bool:
    today = store.today().iso
    starts = {day_of(when) for when in (draft.valid_from, draft.observed_at) if when} - {today}
    days = map(date.fromisoformat, filter(None, (*starts, draft.valid_until)))
    return all(
        any(span.first <= day <= span.last for span in find_dates(said, date.fromisoformat(today)))
        for day in days
    )


def _earns_it(store: Store, change: Change, asked: list[Request]) -> bool:
    """A new record whose quote was found, where no request waived the score or was cut short."""
    quotes = [
        each.quote
        for each in change.source
        # Memory that cites memory would grow by itself.
        if each.verified and each.quote and each.type != "record" and each.basis != "agent_inference"
    ]
    if (
        change.action != "add"
        or kind_named(change.kind).only_when_asked
        or not quotes
        or worth(change.draft, store.config.min_score)
    ):
        return False
    cut_short = any(fold(change.text).rstrip(".。") in fold(request.clause) for request in asked)
    sayings = [*quotes, *(request.clause for request in asked if len(asked) == 1)]
    negated = any(each.kind == "negation" for said in sayings for each in differences(change.text, said))
    return not cut_short and not negated
