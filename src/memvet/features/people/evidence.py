"""Evidence supports only what it can. Each field of an item needs the owner's words for it."""

import re
from collections.abc import Sequence
from datetime import timedelta

from memvet.core.admit.evidence import check, checked
from memvet.core.serve.people import Person
from memvet.features.people import times
from memvet.features.people.items import Item
from memvet.frozen import replace
from memvet.language.fold import fold, squeeze
from memvet.language.hearsay import hearsay, is_opinion, never_happened, tells_of_themselves
from memvet.language.messages import tr
from memvet.language.name_guesses import possible_names
from memvet.language.names import is_named, name_key, names_in
from memvet.language.quotes import find_quote, means_something
from memvet.language.terms import search_terms
from memvet.model.errors import MemvetError, Problem, refuse, shown
from memvet.model.people import NAMES
from memvet.model.record import Evidence, Record
from memvet.model.scope import GLOBAL
from memvet.model.time import instant
from memvet.storage.ledger.people import Deferral
from memvet.storage.store import Store

# What is left of "Ann is a person who was mentioned" once the name is gone.
_NO_NEWS = "person someone name named mentioned known exists user 提到 提及 提起 名字 名叫 叫 人 用户 存在"
_ONLY_NAMING = r"(?i)\b(?:owner mentioned|came up|(?:person|someone|is) called)\b"
# After it, a headline only says what the meeting was about.
_SUBJECT_MATTER = r"[,;:，；：]| about "
# How long a "she" may follow the name.
_SPOKEN_OF = timedelta(hours=12)
_BASES = {
    "fact": ["reported_fact", "quoted_third_party"],
    "assessment": ["user_assessment"],
    "relationship": ["reported_fact", "user_assessment", "quoted_third_party"],
    "interaction": ["reported_fact"],
}


def supported(
    store: Store, person: Person, item: Item, deferral: Deferral | None
) -> tuple[Item, dict[str, str]]:
    """The item with its evidence checked, and the details that the evidence bears out."""
    is_claim = item.action != "retire" and item.type not in NAMES
    if is_claim and is_bare(person, item.text):
        raise bare_name()
    item = replace(item, source=_checked(store, item, deferral))
    if item.action == "retire":
        return item, {}
    if item.type in NAMES:
        return _named(item), {}
    item = attributed(store, person, item)
    backing = _backing(item, "text")
    if all(is_bare(person, each.quote or "") for each in backing):
        raise bare_name()
    if item.type == "interaction":
        _refuse_unreal(store, person, item, backing)
        times.refuse_unsaid(store, item)
    details = times.when(store, item, _backing(item, "occurred_at")) if item.occurred_at else {}
    if item.duration:
        details |= times.how_long(item, _backing(item, "duration"))
    return as_said(item), details


def _refuse_unreal(store: Store, person: Person, item: Item, backing: list[Evidence]) -> None:
    names = _name_tokens(person)
    if all(never_happened(item.text, each.quote or "", _said(store, each), names) for each in backing):
        message = tr(
            "An interaction is something that took place. A plan, or a meeting that did not happen, is at most a fact.",
            "往来只记已经发生的事。计划中的或没有发生的会面，至多记为 fact。",
        )
        raise MemvetError("did_not_happen", message)


def _said(store: Store, cited: Evidence) -> str:
    message = store.ledger.messages.get(cited.message_id or "")
    return message.text if message else cited.quote or ""


def _name_tokens(person: Person) -> set[str]:
    return set(search_terms(" ".join((person.name, *person.nicknames))))


def as_said(item: Item) -> Item:
    """What the owner gave as their opinion is an assessment, whatever the agent called it."""
    if item.type == "fact" and all(
        each.basis == "reported_fact" and is_opinion(each.quote or "") for each in item.source
    ):
        return replace(
            item, type="assessment", source=[replace(each, basis="user_assessment") for each in item.source]
        )
    return item


def _checked(store: Store, item: Item, deferral: Deferral | None) -> list[Evidence]:
    if any(each.basis == "agent_inference" for each in item.source):
        message = tr(
            "Nothing about a person may rest on your inference. Quote the owner, ask them, or abstain.",
            "关于人物的内容不能依据你的推断。请引用所有者的话、向其询问，或放弃记录。",
        )
        raise MemvetError("inference_only", message)
    spoken = {"message", "relayed"}
    if deferral and deferral.confirmed_at:
        spoken.add("attachment")
    if any(each.type not in spoken or each.basis == "document" or not each.quote for each in item.source):
        message = tr(
            "Only the owner's own words count for a person, not files, links or other material. Quote their message.",
            "人物记录只能依据所有者本人的话，不能依据文件、链接或其他材料。请引用其消息。",
        )
        raise MemvetError("insufficient_owner_evidence", message)
    source = [_within(store, each, deferral) if deferral else each for each in item.source]
    brief = [each for each in source if _is_brief_time(each)]
    source = [each for each in source if each not in brief]
    draft, problems = checked(store, Record(text=item.text, scope=GLOBAL, source=source))
    refuse(problems)
    return draft.source + [_beside(store, each, draft.source) for each in brief]


def _is_brief_time(cited: Evidence) -> bool:
    return cited.type == "message" and not _backs(cited, "text") and not means_something(cited.quote or "")


def _beside(store: Store, cited: Evidence, others: list[Evidence]) -> Evidence:
    """A word such as "today" is in many a message, so it counts only in one that the item cites anyway."""
    if id := _holder(store, cited, [each.message_id or "" for each in others]):
        return Evidence(
            "message", cited.quote, basis=cited.basis, supports=cited.supports, message_id=id, verified=True
        )
    return check(store, cited, GLOBAL)


def _holder(store: Store, cited: Evidence, message_ids: list[str]) -> str | None:
    messages = filter(None, map(store.ledger.messages.get, message_ids))
    return next((m.id for m in messages if find_quote(cited.quote or "", squeeze(m.text)) is not None), None)


def _within(store: Store, cited: Evidence, deferral: Deferral) -> Evidence:
    if cited.type == "attachment":
        return cited
    if id := _holder(store, cited, deferral.message_ids):
        return replace(cited, type="message", message_id=id)
    raise MemvetError(
        "outside_deferral",
        tr(
            "The quote is in none of the deferral's messages. Draft from those messages alone.",
            "这段引文不在暂缓记录所指的消息中。请只依据那些消息起草。",
        ),
    )


def is_bare(person: Person, text: str) -> bool:
    empty = [squeeze(each) for each in (person.name, *person.nicknames, *person.aliases, *_NO_NEWS.split())]
    rest = re.sub(_ONLY_NAMING, "", squeeze(text))
    for word in sorted(empty, key=len, reverse=True):
        rest = rest if word.isascii() else re.sub(re.escape(word), "|", rest, flags=re.IGNORECASE)
    return not set(search_terms(rest)).difference(search_terms(" | ".join(empty)))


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
    source, names = [], _name_tokens(person)
    headline = re.split(_SUBJECT_MATTER, item.text)[0] if item.type == "interaction" else item.text
    for each in item.source:
        said = _said(store, each)
        value = item.duration if _backs(each, "duration") else item.occurred_at
        worded = value if value and fold(value) in fold(each.quote or "") else each.quote or ""
        claim = headline if _backs(each, "text") else worded
        if heard := hearsay(claim, each.quote or "", said, names):
            speaker = None if heard.rumour else _speaker(person, heard.lead_in)
            if not _is_own_account(person, item, each.quote or "", speaker):
                each = replace(each, basis="quoted_third_party", speaker=each.speaker or speaker)
        source.append(each)
    return replace(item, source=source)


def _is_own_account(person: Person, item: Item, quote: str, speaker: str | None) -> bool:
    """An opinion may hold quoted words, and what a person told the owner shows that the two were in touch."""
    is_the_telling = hearsay(item.text, item.text, item.text, _name_tokens(person))
    if item.type == "assessment":
        is_their_manner = speaker == person.name and is_the_telling and not tells_of_themselves(item.text)
        return bool(is_their_manner) or (speaker in (None, person.name) and is_opinion(quote))
    with_them = re.search(rf"(?i)^(?:(?:i |had )*\w+ with |我?[和跟与]){re.escape(person.name)}", item.text)
    return item.type == "interaction" and speaker == person.name and bool(with_them or is_the_telling)


def _speaker(person: Person, lead_in: str) -> str | None:
    """Only if the owner named just one."""
    others = [name for name in possible_names(lead_in) if not is_named(person.name, name)]
    speakers = [*others, person.name] if is_named(person.name, lead_in) else others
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
    fitting = _BASES[item.type] if field == "text" else sorted({"reported_fact", *_BASES[item.type]})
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
            f"引文中没有{shown(item.text)}。text 只写这个名字，并引用说到它的原话。",
        )
        raise MemvetError("unsupported_field", message)
    return replace(item, source=[replace(holding[0], quote=item.text)] if item.type == "alias" else holding)


def name_unsaid(store: Store, person: Person, source: Sequence[Evidence]) -> list[Problem]:
    """A new person's name must have come from the owner."""
    if person.records or not source:
        return []
    cited = [store.ledger.messages.get(each.message_id or "") for each in source]
    recent = store.ledger.messages.since(store.scope, instant(store.clock() - _SPOKEN_OF))
    # In a quote that is about them, "mark" needs no capital.
    said = [(each.quote or "").title() for each in source]
    said += [message.text for message in (*cited, *recent) if message]
    if any(is_named(person.name, text) for text in (*said, *(each.quote or "" for each in source))):
        return []
    message = tr(
        f"The owner did not say {shown(person.name)}. Use the name as they gave it, and quote where they did.",
        f"所有者没有说过{shown(person.name)}。请使用所有者说的名字，并引用说到它的原话。",
    )
    return [Problem("name_not_said", message)]
