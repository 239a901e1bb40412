"""From rows to one card. The messages that a row quotes are kept, with their true dates, and no others."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from memvet.core.admit import duplicates, evidence, privacy, timing
from memvet.core.admit.admission import examine
from memvet.core.admit.related import related
from memvet.core.admit.submission import Submission
from memvet.core.decide import inbox
from memvet.core.decide.write import writing
from memvet.features.learn.learn_card import Repeated
from memvet.features.learn.messages import Heard
from memvet.frozen import replace
from memvet.language.messages import tr
from memvet.language.quotes import means_something
from memvet.model import limits
from memvet.model.cards import WRITING, Change, Proposal
from memvet.model.errors import MemvetError, refuse
from memvet.model.record import Evidence, Message, Turn
from memvet.model.time import day_of
from memvet.storage.ledger.learning import OFFERED
from memvet.storage.store import Store

_TYPE = "learn"
_ROWS = 200


class Row(NamedTuple):
    given: Mapping[str, Any]  # as for `propose`
    said: Sequence[tuple[Heard, str]]  # each message, and the quote from it


class Checked(NamedTuple):
    change: Change
    said: list[Heard]  # newest first
    quoted: list[Heard]


def check(store: Store, agent: str, row: Row) -> Checked | None:
    """As any proposal is checked, though nothing here is ever saved at once. None if it is nothing new."""
    said = sorted(row.said, key=lambda each: each[0].at, reverse=True)
    one_each = {heard.id: (heard, quote) for heard, quote in reversed(said) if means_something(quote)}
    quoted = sorted(one_each.values(), key=lambda each: each[0].at, reverse=True)[: limits.EVIDENCE]
    source = [Evidence("message", quote, message_id=heard.captured or heard.id) for heard, quote in quoted]
    given = {"source": source, "observed_at": said[0][0].at if said else None, **row.given}
    change, target, problems = examine(store, Submission.by_agent(agent, given, Turn()), _found_already)
    refuse(problems)
    if privacy.KNOWN in change.flags or privacy.MATTER in change.flags:
        raise about_a_person()
    if duplicates.earlier_change(store, change, asked=False):
        return None
    if change.action in WRITING:
        if duplicates.duplicate_of(store, change.draft, target):
            return None
        change = replace(change, related=related(store, change.draft, change.target))
    repeated = Repeated(len(said), [day_of(heard.at) for heard, _ in quoted])
    return Checked(
        replace(change, origin=repeated.stored()),
        [heard for heard, _ in said],
        [heard for heard, _ in quoted],
    )


def _found_already(store: Store, cited: Evidence, scope: str, by_owner: bool) -> Evidence:
    return replace(cited, verified=True) if cited.type == "message" else evidence.check(store, cited, scope)


def about_a_person() -> MemvetError:
    return MemvetError(
        "about_a_person", tr("learn makes no cards about people.", "learn 不会生成关于人物的卡片。")
    )


def open_card(store: Store, actor: str) -> Proposal | None:
    cards = inbox.of_type(store, _TYPE)
    return next((card for card in cards if (card.agent, card.scope) == (actor, store.scope)), None)


def file(store: Store, actor: str, rows: Sequence[Checked]) -> str | None:
    """The rows join the card that waits, if there is one."""
    with writing(store, "propose", actor) as write:
        # Another run may have filed them meanwhile.
        new = {
            each.change.digest: each
            for each in rows
            if not duplicates.earlier_change(store, each.change, asked=False)
        }.values()
        if not new:
            return None
        card = open_card(store, actor)
        if not card or card.pending >= _ROWS:
            refuse(timing.room_for_a_card(store, actor))
            card = inbox.new_card(write, _TYPE)
        for heard in (heard for each in new for heard in each.quoted if not heard.captured):
            # It has no cue and no turn, so an old "remember that" asks for nothing.
            write.ledger.messages.put(
                Message(heard.id, heard.words, store.scope, heard.at, thread=heard.conversation)
            )
        inbox.file_changes(write, card, [each.change for each in new])
        write.ledger.learning.mark(
            store.scope, (heard.id for each in new for heard in each.said), OFFERED, write.at
        )
    return card.id
