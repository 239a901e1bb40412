"""Keeping the owner's messages, so that a quote can be checked against them."""

from datetime import timedelta
from functools import partial

from memvet.core.serve.switch import switched_off
from memvet.language.cues import cue
from memvet.language.cues.wording import Request
from memvet.language.frames import owner_text
from memvet.language.secrets import mask
from memvet.model import limits, values
from memvet.model.record import Message, Turn, new_id
from memvet.model.time import instant
from memvet.storage.store import Store


def observe(store: Store, text: str, thread: str | None = None, turn: Turn | None = None) -> Message:
    """With capture switched off the message is read for its cue, and has no id."""
    turn = turn or Turn()
    if isinstance(text, str):
        limits.within_bytes("message", len(text.encode(errors="replace")), limits.MESSAGE)
    words = mask(owner_text(values.markdown("message", text)))
    kept = store.config.capture and bool(words.strip()) and not switched_off(store)
    message = Message(
        id=new_id() if kept else "",
        text=words,
        scope=store.scope,
        at=store.now(),
        cue=None if turn.scripted else cue(words, partial(_has_a_target, store)),
        thread=mask(values.label("thread", thread)) if thread else None,
        turn=turn.id,
        scripted=turn.scripted,
    )
    with store.ledger.transaction(durable=False):
        store.ledger.messages.expire(instant(store.clock() - timedelta(store.config.retention_days)))
        if kept:
            store.ledger.messages.put(message)
    return message


def _has_a_target(store: Store, request: Request) -> bool:
    # Few prompts get this far, and the others need not load it.
    from memvet.core.admit.targets import has_a_target

    return has_a_target(store, request)


def shortened(words: str) -> str:
    """The owner's words within the capture limit, cut between sentences so that no clause is left half."""
    kept = words.encode()[: limits.MESSAGE].decode(errors="ignore")
    if len(kept) == len(words):
        return words
    return kept[: max(kept.rfind(end) for end in ("\n", ". ", "。")) + 1].strip() or kept
