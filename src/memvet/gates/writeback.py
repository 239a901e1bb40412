"""What an agent's proposal may save without a card."""

from datetime import timedelta

from memvet.model.cards import Change
from memvet.model.kinds import NEED_A_CARD
from memvet.model.record import Message, Turn
from memvet.model.scope import View
from memvet.model.time import instant
from memvet.store import Store
from memvet.text.requests import Request, is_whole_clause, requests
from memvet.text.tokens import tokens

_TURN = timedelta(minutes=10)


def messages_of(store: Store, turn: Turn) -> list[Message]:
    """What the owner said in this turn."""
    if turn.id:
        return store.ledger.messages.of_turn(turn.id)
    latest = store.ledger.messages.latest(store.scope, instant(store.clock() - _TURN))
    return [latest] if latest else []


def asked_for(store: Store, change: Change, turn: Turn) -> list[Request]:
    """The owner's requests, in this turn, that the change answers."""
    cited = {each.message_id for each in change.source if each.type == "message" and each.verified}
    return [
        request
        for message in messages_of(store, turn)
        if message.cue == "request" and not (message.scripted or turn.scripted)
        for request in requests(message.text)
        if (change.kind == "handoff" if request.action == "handoff" else message.id in cited)
    ]


def saver(store: Store, change: Change, asked: list[Request]) -> str | None:
    """On whose authority the change is saved at once; None if it needs a card."""
    mode = store.config.writeback
    if mode == "confirm" or change.kind in NEED_A_CARD or change.conflicts:
        return None
    if any(_is_as_asked(store, change, request) for request in asked):
        return store.owner
    verified = any(each.verified and each.quote and each.basis != "agent_inference" for each in change.source)
    scored = mode == "scored" and change.action == "add" and verified and not asked
    return "writeback:scored" if scored else None


def _is_as_asked(store: Store, change: Change, request: Request) -> bool:
    if request.action == "handoff":
        return True
    if change.action == "retire":
        return request.action == "retire" and _one_clear_match(store, request.about) == change.target
    # A body would be served too, and is not the owner's words.
    if request.action == "retire" or change.draft.body or change.draft.sections:
        return False
    if not is_whole_clause(change.text, request):
        return False
    if change.action == "add":
        return request.action == "add"
    return _one_clear_match(store, f"{request.about} {request.clause}") == change.target


def _one_clear_match(store: Store, words: str) -> str | None:
    asked, view = set(tokens(words)), View(store.visible(), store.today())
    found = store.ledger.search.matching(sorted(asked), view, 10)
    shared = sorted(((len(asked.intersection(tokens(each.text))), each.id) for each in found), reverse=True)
    return shared[0][1] if shared and (len(shared) == 1 or shared[0][0] >= 2 * shared[1][0]) else None
