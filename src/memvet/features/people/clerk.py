"""The clerk turns deferrals into cards. It reads the messages that they cite, and no others.

A deferral stays in the queue until the transaction that files its card, so neither a crash nor an agent
that never answers can lose it.
"""

import re

from memvet.core.serve.people import Person, everyone, named
from memvet.features.people import deferrals
from memvet.frozen import replace
from memvet.language.fold import one_line
from memvet.language.messages import tr
from memvet.model import limits
from memvet.model.cards import Proposal
from memvet.model.frame import framed
from memvet.model.people import MOST
from memvet.model.record import Evidence, Message
from memvet.model.time import day_of
from memvet.storage.ledger.people import Deferral
from memvet.storage.store import Store

# The flag of an item whose text is a passage as it was said, with whatever else was in it.
UNWORDED = "needs_wording"

_HANDED = 3
_ROOM = 2_000
# Leaves room for the name before it.
_LONGEST_PASSAGE = limits.TEXT - 100
_CARRIES_ON = r"(?i)\W*(?:(?:and|but|so)\s+)?(?:(?:he|she|they|his|her|their)\b|[他她])"


def hand_over(store: Store) -> str:
    """What an agent needs to draft this project's deferrals, at most once a day."""
    if not _due(store):
        return ""
    lines: list[str] = []
    with store.ledger.transaction(durable=False):
        for deferral, person in _with_people(store, _due(store))[:_HANDED]:
            more = _brief(store, deferral, person)
            if lines and len("".join(lines + more)) > _ROOM:
                break
            lines += more
            store.ledger.people.put_deferral(replace(deferral, handed_at=store.now()))
    task = tr(
        "These were deferred earlier. At a natural pause each can become a card, by propose_person with its id as "
        "`deferral` and quotes from these messages only. One with nothing to keep can be withdrawn by defer_person.",
        "以下是先前暂缓的内容。可在合适的间隙用 propose_person 各起草一张卡片：把 id 填入 `deferral`，"
        "且只引用这些消息。没有可记内容的，可用 defer_person 撤回。",
    )
    return f"{task}\n{framed(lines)}" if lines else ""


def _due(store: Store) -> list[Deferral]:
    """Those that were passed over longest come first."""
    ours = [each for each in store.ledger.people.deferrals() if each.scope in store.visible()]
    if any(each.handed_at and day_of(each.handed_at) == store.today().iso for each in ours):
        return []
    return sorted((each for each in ours if each.status == "deferred"), key=lambda each: each.handed_at or "")


def _with_people(store: Store, queue: list[Deferral]) -> list[tuple[Deferral, Person]]:
    people = {person.id: person for person in everyone(store)}
    return [(each, people[each.person_id]) for each in queue if each.person_id in people]


def messages_of(store: Store, deferral: Deferral) -> list[Message]:
    return list(filter(None, map(store.ledger.messages.get, deferral.message_ids)))


def _brief(store: Store, deferral: Deferral, person: Person) -> list[str]:
    messages = messages_of(store, deferral)
    lines = [f"deferral {deferral.id}: {one_line(person.name)}"]
    for message in messages:
        room = (_ROOM - 400) // len(messages)
        text = message.text if len(message.text) <= room else " … ".join(_passages(person, message))
        lines.append(f"- {day_of(message.at)}: {one_line(text, room)}")
    return lines


def reminder(store: Store) -> str:
    """For the owner: what no agent is going to move on."""
    queue, today = deferrals.waiting(store), store.today().iso
    stuck = sum(each.status != "deferred" or day_of(each.handed_at or today) < today for each in queue)
    message = tr(
        f"Deferred notes about people that wait for you: {stuck}. Run `memvet clerk`.",
        f"有 {stuck} 条暂缓的人物内容等你处理。请运行 `memvet clerk`。",
    )
    return message if stuck else ""


def draft_all(store: Store) -> list[Proposal]:
    """A card for each deferral in the queue, which quotes the owner and asks them to word the fact."""
    # Imported here, since a hook only hands over.
    from memvet.core.decide import inbox
    from memvet.core.decide.write import writing
    from memvet.features.people import evidence, filing, items, propose

    made = []
    with writing(store, "propose", "clerk") as write:
        ours = (each for each in deferrals.waiting(store) if each.scope == store.scope or not store.named)
        for deferral, person in _with_people(store, [each for each in ours if each.status == "deferred"]):
            groups = _grouped(person, messages_of(store, deferral), MOST)
            facts = [
                items.Item("fact", " ".join(each.quote or "" for each in group), group) for group in groups
            ]
            changes = [
                propose.change_for(
                    write, person, evidence.as_said(evidence.attributed(store, person, fact)), {}
                )
                for fact in facts
                if not evidence.is_bare(person, fact.text)
            ]
            if not changes:
                deferrals.withdraw(store, deferral.id)
                continue
            changes = [replace(each, flags=[*each.flags, UNWORDED]) for each in changes]
            if (outcome := filing.file(write, changes, None, None, deferral)).status == "pending":
                made.append(outcome.proposal_id or "")
    return [inbox.opened(store, card) for card in filter(None, map(store.ledger.cards.get, made))]


def _grouped(person: Person, messages: list[Message], most: int) -> list[list[Evidence]]:
    """One passage an item; the last item takes those that are left over, as far as a text has room."""
    quotes = [
        Evidence("message", passage, verified=True, message_id=message.id)
        for message in messages
        for passage in _passages(person, message)
    ]
    groups = [[each] for each in quotes[:most]]
    for each in quotes[most:][: limits.EVIDENCE - 1]:
        if sum(len(cited.quote or "") + 1 for cited in (*groups[-1], each)) <= _LONGEST_PASSAGE:
            groups[-1].append(each)
    return groups


def _passages(person: Person, message: Message) -> list[str]:
    """Each sentence that names the person, with those that go on about them. Failing that, the message."""
    from memvet.language.cues.speech import sentences

    found: list[str] = []
    follows = False
    for sentence in sentences(message.text):
        names, goes_on = named([person], sentence.text), re.match(_CARRIES_ON, sentence.text)
        if follows and goes_on:
            found[-1] += sentence.text
        elif follows := bool(names or (goes_on and not found)):
            found.append(sentence.text)
    return [passage.strip()[:_LONGEST_PASSAGE] for passage in found or [message.text]]
