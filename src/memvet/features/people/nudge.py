"""Telling an agent that a name keeps coming up. It carries counts, and implies no importance."""

from datetime import timedelta

from memvet.language.given_names import has_a_given_name
from memvet.language.messages import tr
from memvet.language.name_guesses import chinese_candidates, is_spoken_of_as_a_person, possible_names
from memvet.language.names import is_named, name_key, short_name
from memvet.model import limits
from memvet.model.record import Message
from memvet.model.time import instant
from memvet.storage.store import Store

_MESSAGES, _CONVERSATIONS, _DAYS = 3, 2, 7
_NAMES = 8


def nudge(store: Store, message: Message) -> list[str]:
    """For a message that was just captured. A name is brought up once in a conversation."""
    text = message.text[: limits.QUERY] if message.id and not message.scripted else ""
    names = list(dict.fromkeys(possible_names(text) + chinese_candidates(text)))[:_NAMES]
    if not names:
        return []
    spellings = list({*names, *map(str.lower, names)})
    recent = store.ledger.people.messages_with(spellings, instant(store.clock() - timedelta(_DAYS)))
    for name in names:
        said = [
            each
            for each in recent
            if not each.scripted and name.lower() in each.text.lower() and is_named(name, each.text)
        ]
        before = [each for each in said if each.id != message.id]
        while before and before[-1].thread != message.thread:
            before.pop()
        told = _recurs(name, before)
        if _recurs(name, said) and not told and not _has_had_a_card(store, name):
            return [_line(name, said)]
    return []


def _conversations(said: list[Message]) -> int:
    return len({each.thread for each in said})


def _recurs(name: str, said: list[Message]) -> bool:
    often = len(said) >= _MESSAGES and _conversations(said) >= _CONVERSATIONS
    # Titles, labels and libraries have capitals too, and come up far more often than people.
    texts = [each.text for each in said]
    return often and is_spoken_of_as_a_person(name, texts, by_a_capital=has_a_given_name(name))


def _has_had_a_card(store: Store, name: str) -> bool:
    """Known, pending or rejected."""
    # Imported here, since few prompts get this far.
    from memvet.core.serve.people import everyone, named, waiting
    from memvet.features.people.rejections import name_digest, rejected

    forms = {name_digest(store, form) for form in (name_key(name), short_name(name)) if form}
    return bool(
        named(everyone(store) + waiting(store), name)
        or forms & {digest for each in rejected(store) for digest in (each.name, each.short_name)}
    )


def _line(name: str, said: list[Message]) -> str:
    messages, conversations = len(said), _conversations(said)
    return tr(
        f"{name} has come up in {messages} messages in {conversations} conversations within {_DAYS} days, "
        "and is not on record. That is only a count: it is no reason to propose.",
        f"“{name}”在最近 {_DAYS} 天的 {conversations} 次对话、{messages} 条消息中出现过，尚无记录。"
        "这只是计数，不构成提议的理由。",
    )
