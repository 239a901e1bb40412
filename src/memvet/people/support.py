"""Evidence supports only what it can. Each field of an item needs the owner's words for it."""

import re
from dataclasses import replace
from datetime import date

from memvet.gates import evidence
from memvet.ledger.people import Deferral
from memvet.model.errors import MemvetError, refuse, shown
from memvet.model.record import Evidence, Record
from memvet.model.scope import GLOBAL
from memvet.model.time import day_of
from memvet.people.items import NAMES, Item
from memvet.recall.people import Person
from memvet.store import Store
from memvet.text import numbers
from memvet.text.dates import find_dates
from memvet.text.fold import fold, squeeze
from memvet.text.hearsay import hearsay, tells_of_being_told
from memvet.text.language import tr
from memvet.text.names import is_named, name_key, names_in
from memvet.text.quotes import find_quote
from memvet.text.strangers import possible_names
from memvet.text.tokens import tokens

# What is left of "Ann is a person who was mentioned" once the name is gone.
_NO_NEWS = "person someone name named called mentioned known exists user owner came 提到 提及 提起 名字 名叫 叫 人 用户 存在"


def supported(
    store: Store, person: Person, item: Item, deferral: Deferral | None
) -> tuple[Item, dict[str, str]]:
    """The item with its evidence checked, and the details that the evidence bears out."""
    item = replace(item, source=_checked(store, item, deferral))
    if item.action == "retire":
        return item, {}
    if item.type in NAMES:
        return _named(item), {}
    item = attributed(store, person, item)
    quotes = [each.quote or "" for each in _backing(item, "text")]
    if is_bare(person, item.text) or all(is_bare(person, quote) for quote in quotes):
        raise bare_name()
    details = _time(store, item) if item.occurred_at else {}
    return item, details | (_duration(item) if item.duration else {})


def _checked(store: Store, item: Item, deferral: Deferral | None) -> list[Evidence]:
    if any(each.basis == "agent_inference" for each in item.source):
        message = tr(
            "Nothing about a person may rest on your inference. Quote the owner, ask them, or abstain.",
            "关于人物的内容不能依据你的推断。请引用所有者的话、向其询问，或放弃记录。",
        )
        raise MemvetError("inference_only", message)
    spoken = (
        ("message", "relayed", "attachment") if deferral and deferral.confirmed_at else ("message", "relayed")
    )
    if any(each.type not in spoken or each.basis == "document" or not each.quote for each in item.source):
        message = tr(
            "Only the owner's own words count for a person, not files, links or other material. Quote their message.",
            "人物记录只能依据所有者本人的话，不能依据文件、链接或其他材料。请引用其消息。",
        )
        raise MemvetError("insufficient_owner_evidence", message)
    source = [_within(store, each, deferral) if deferral else each for each in item.source]
    draft, problems = evidence.checked(store, Record(text=item.text, scope=GLOBAL, source=source))
    refuse(problems)
    return draft.source


def _within(store: Store, cited: Evidence, deferral: Deferral) -> Evidence:
    if cited.type == "attachment":
        return cited
    for message in filter(None, map(store.ledger.messages.get, deferral.message_ids)):
        if find_quote(cited.quote or "", squeeze(message.text)) is not None:
            return replace(cited, type="message", message_id=message.id)
    raise MemvetError(
        "outside_deferral",
        tr(
            "The quote is in none of the deferral's messages. Draft from those messages alone.",
            "这段引文不在暂缓记录所指的消息中。请只依据那些消息起草。",
        ),
    )


def is_bare(person: Person, text: str) -> bool:
    empty = [fold(each) for each in (person.name, *person.nicknames, *person.aliases, *_NO_NEWS.split())]
    rest = fold(text)
    for word in sorted(empty, key=len, reverse=True):
        rest = rest if word.isascii() else rest.replace(word, "|")
    return not set(tokens(rest)).difference(tokens(" | ".join(empty)))


def bare_name() -> MemvetError:
    return MemvetError(
        "bare_name",
        tr(
            "A name alone is not worth a card. Just answer, and record nothing.",
            "只有一个名字，不值得建卡片。直接回答即可，不必记录。",
        ),
    )


def attributed(store: Store, person: Person, item: Item) -> Item:
    """Words that the owner only passed on are marked as a third party's, whatever the agent called them."""
    source = []
    for each in item.source:
        message = store.ledger.messages.get(each.message_id or "")
        said = message.text if message else each.quote or ""
        names = set(tokens(" ".join((person.name, *person.nicknames))))
        heard = hearsay(item.text, each.quote or "", said, names) if _backs(each, "text") else None
        was_there = (
            heard and not heard.rumour and item.type == "interaction" and tells_of_being_told(item.text)
        )
        if heard and not was_there:
            speaker = each.speaker or (None if heard.rumour else _speaker(person, heard.lead_in))
            each = replace(each, basis="quoted_third_party", speaker=speaker)
        source.append(each)
    return replace(item, source=source)


def _speaker(person: Person, lead_in: str) -> str | None:
    """Only if the owner named just one."""
    others = [name for name in possible_names(lead_in) if not is_named(person.name, name)]
    speakers = others + [person.name] * is_named(person.name, lead_in)
    return speakers[0] if len(speakers) == 1 else None


def _backs(cited: Evidence, field: str) -> bool:
    return field in (cited.supports or ["text"])


def _backing(item: Item, field: str) -> list[Evidence]:
    """The quotes that can bear the field out."""
    offered = [each for each in item.source if _backs(each, field)]
    if not offered:
        message = tr(
            f'{field} needs its own quote from the owner, marked "supports": ["{field}"]. Else leave {field} out.',
            f'{field} 需要所有者的原话作依据，并标明 "supports": ["{field}"]。没有就不要填 {field}。',
        )
        raise MemvetError("unsupported_field", message)
    bases = {"assessment": ["user_assessment"], "interaction": ["reported_fact"]}
    fitting = bases.get(item.type, ["reported_fact", "quoted_third_party"])
    if found := [each for each in offered if each.basis in fitting]:
        return found
    if item.type == "interaction" and any(each.basis == "quoted_third_party" for each in offered):
        message = tr(
            "A third party's words never become an event. At most it is a fact, with basis quoted_third_party.",
            "第三方的话不能记成往来事件。至多记为 fact，并注明 basis 为 quoted_third_party。",
        )
        raise MemvetError("hearsay_as_event", message)
    message = tr(
        f"For an item of type {item.type}, {field} needs a quote with basis {' or '.join(fitting)}. "
        "The owner's opinion is an assessment; what they pass on is a fact in a third party's words.",
        f"{item.type} 条目的 {field} 需要 basis 为 {' 或 '.join(fitting)} 的引文。"
        "所有者的看法应记为 assessment；转述的话应记为 fact，并注明出自第三方。",
    )
    raise MemvetError("wrong_basis", message)


def _named(item: Item) -> Item:
    """An alias keeps no more of its sentence than itself, since the rest may be private."""
    holding = [each for each in item.source if names_in(each.quote or "", [name_key(item.text)])]
    if not holding:
        message = tr(
            f"The quote does not hold {shown(item.text)}. Give just the name as text, and quote where it was said.",
            f"引文中没有 {shown(item.text)}。text 只写这个名字，并引用说到它的原话。",
        )
        raise MemvetError("unsupported_field", message)
    return replace(item, source=[replace(holding[0], quote=item.text)] if item.type == "alias" else holding)


def _time(store: Store, item: Item) -> dict[str, str]:
    """A day only where the owner named one. Anything vaguer stays in their words, with the day they said it."""
    given = item.occurred_at or ""
    for cited in _backing(item, "occurred_at"):
        message, quote = store.ledger.messages.get(cited.message_id or ""), cited.quote or ""
        said = date.fromisoformat(day_of(message.at if message else store.now()))
        meant = [(span.first, span.last) for span in find_dates(given, said)]
        alike = [quote[s.start : s.end] for s in find_dates(quote, said) if [(s.first, s.last)] == meant]
        words = given if find_quote(fold(given), fold(quote)) is not None else next(iter(alike), None)
        if words is None:
            continue
        hedged = re.search(
            r"(?i)\b(?:around|about|maybe|or|before|after|since)\b|左右|前后|大概|好像|或", quote
        )
        exact = len(meant) == 1 and meant[0][0] == meant[0][1] <= said and not hedged
        return (
            {"occurred_at": meant[0][0].isoformat()}
            if exact
            else {"occurred_at": words, "said_on": str(said)}
        )
    raise _not_in_quote("occurred_at", given)


def _duration(item: Item) -> dict[str, str]:
    given = item.duration or ""
    amounts = {(value.amount, value.unit) for value in numbers.values(given)}
    for quote in (each.quote or "" for each in _backing(item, "duration")):
        said = {(value.amount, value.unit) for value in numbers.values(quote)}
        if find_quote(fold(given), fold(quote)) is not None or (amounts and amounts <= said):
            return {"duration": given}
    raise _not_in_quote("duration", given)


def _not_in_quote(field: str, given: str) -> MemvetError:
    return MemvetError(
        "unsupported_field",
        tr(
            f"The quote does not say {shown(given)}. Give {field} in the owner's own words, however vague, or omit it.",
            f"引文中没有说 {shown(given)}。{field} 请照用所有者的原话，哪怕很模糊；或者不填。",
        ),
    )
